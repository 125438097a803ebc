//! A solver of Snakes and Ladders, as a static library for `twinsolve --solver libsnakes.a`.
use std::collections::VecDeque;
use std::os::raw::c_int;

/// `ts_jump` and `ts_snakes` of twinsolve_solver.h.
#[repr(C)]
pub struct Jump {
    pub from: c_int,
    pub to: c_int,
}

#[repr(C)]
pub struct Snakes {
    pub goal: c_int,
    pub lands: *const c_int,
    pub jump_count: c_int,
    pub jumps: *const Jump,
}

fn fewest(lands: &[c_int]) -> Option<c_int> {
    let goal = lands.len() - 1;
    let mut rolls: Vec<Option<c_int>> = vec![None; goal + 1];
    rolls[1] = Some(0);
    let mut queue = VecDeque::from(vec![1]);
    while let Some(square) = queue.pop_front() {
        for next in square + 1..=goal.min(square + 6) {
            let end = lands[next] as usize;
            if rolls[end].is_none() {
                rolls[end] = rolls[square].map(|count| count + 1);
                queue.push_back(end);
            }
        }
    }
    rolls[goal]
}

/// # Safety
/// `board.lands` must have `board.goal + 1` items, as twinsolve's has.
#[no_mangle] // in edition 2024: #[unsafe(no_mangle)]
pub unsafe extern "C" fn ts_snakes_fewest(board: &Snakes) -> c_int {
    fewest(std::slice::from_raw_parts(board.lands, board.goal as usize + 1)).unwrap_or(-1)
}
