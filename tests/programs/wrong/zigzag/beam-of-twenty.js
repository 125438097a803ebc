// Wrong: keeps only the twenty farthest squares of each level.
var snakesAndLadders = function(board) {
    const cells = [-1, ...board.reverse().flatMap((row, i) => (i % 2 ? row.reverse() : row))];
    const goal = cells.length - 1;
    const seen = new Set([1]);
    for (let level = [1], rolls = 0; level.length > 0; rolls++) {
        if (level[0] === goal) return rolls;
        const reached = new Set();
        for (const at of level)
            for (let next = at + 1; next <= Math.min(at + 6, goal); next++)
                reached.add(cells[next] === -1 ? next : cells[next]);
        level = [...reached].filter((end) => !seen.has(end)).sort((a, b) => b - a).slice(0, 20);
        level.forEach((end) => seen.add(end));
    }
    return -1;
};
