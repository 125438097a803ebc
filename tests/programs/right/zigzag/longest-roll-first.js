// Right: the site's own Queue, the longest roll first, and a function that is a constant.
const snakesAndLadders = (board) => {
    const cells = [-1, ...board.reverse().flatMap((row, i) => (i % 2 ? row.reverse() : row))];
    const goal = cells.length - 1;
    const rolls = new Map([[1, 0]]);
    const queue = new Queue([1]);
    while (!queue.isEmpty()) {
        const at = queue.dequeue();
        console.log("at", at);
        for (let next = Math.min(at + 6, goal); next > at; next--) {
            const end = cells[next] === -1 ? next : cells[next];
            if (!rolls.has(end)) {
                rolls.set(end, rolls.get(at) + 1);
                queue.enqueue(end);
            }
        }
    }
    return rolls.get(goal) ?? -1;
};
