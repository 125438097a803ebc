// From a request to the job that a driver is given, and back to its boards and calls.
#include "tool/runner/driver_run.h"

void request_history(struct request *request, const struct history *history) {
    request->mode = AS_CALLS;
    request->boards = boards_in(history->boards);
    request->calls = history;
    request->count = history->calls->len;
}

static void fill_job(struct job *job, const struct request *request) {
    g_autoptr(GHashTable) seen = hashes_new();
    for (size_t i = 0, start = 0; i < job->board_count;
         start += board_bytes(request->boards[i++])) {
        job_board_starts(job)[i] = start;
        board_copy(job_board(job, i), request->boards[i]);
        if (job->mode == AS_REPLAY && !hashes_add(seen, board_hash(request->boards[i])))
            job_answers(job)[i] = REPEATED_BOARD;
    }
    if (request->calls)
        memcpy(job_calls(job), request->calls->calls->data, job->count * sizeof(struct call));
}

void make_job(struct driver_run *run) {
    const struct request *request = &run->request;
    struct job job = {
        .puzzle = request->selection->puzzle->place,
        .activity_size = activity_size(request->selection->puzzle->rules),
        .mode = request->mode,
        .reach = request->reach,
        .count = request->count,
        .board_count = !request->boards ? 0
                       : request->calls ? request->calls->boards->len
                                        : request->count,
        .explains = request->explains,
        .prints = request->variant == COVERAGE,
        .stops_at_first_failure = request->ends_at == FIRST_FAILURE,
        .is_numbered = request->size,
        .first_number = request->first_number,
    };
    for (size_t i = 0; i < job.board_count; i++)
        job.boards_size += board_bytes(request->boards[i]);
    if (job.is_numbered)
        memcpy(job.size, request->size, sizeof job.size);
    run->job = shared_memory(job_size(&job), &run->job_file);
    *run->job = job;
    fill_job(run->job, request);
}

// While a job makes its boards none is current, and the activity record's stands for it.
ts_board *driver_board(const struct driver_run *run, size_t index) {
    const struct request *request = &run->request;
    const struct rules *rules = request->selection->puzzle->rules;
    if (run->job->mode == AS_CALLS)
        return board_from_bytes(job_board(run->job, job_calls(run->job)[index].board), rules);
    if (!request->size)
        return board_from_bytes(index < run->job->board_count
                                    ? job_board(run->job, index)
                                    : activity_board(job_activity(run->job)),
                                rules);
    ts_board *board = board_new(rules);
    request->selection->puzzle->numbering->board_at(request->size, request->first_number + index,
                                                    board);
    return board;
}

struct history *driver_history(const struct driver_run *run, const struct finding *finding) {
    return history_of_log(&run->job->log, finding->calls_logged, MAX(finding->place, 0),
                          run->request.selection->puzzle->rules);
}
