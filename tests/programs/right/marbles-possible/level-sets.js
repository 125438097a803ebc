// Keeps the set of states after exactly k tilts, with no visited table; moves a cell at a time.
const [, width, ...rows] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const m = Number(width);
const grid = rows.join("");
const hole = grid.indexOf("O");
const advance = (cell, other, step) =>
  cell === hole || grid[cell + step] === "#" || (cell + step === other && other !== hole) ? cell : cell + step;
let level = new Set([grid.indexOf("R") * 100 + grid.indexOf("B")]);
let won = 0;
for (let k = 0; k < 10; k++) {
  const next = new Set();
  for (const state of level) {
    for (const step of [m, 1, -m, -1]) {
      let red = Math.floor(state / 100);
      let blue = state % 100;
      for (let tick = 0; tick < 12; tick++) {
        red = advance(red, blue, step);
        blue = advance(blue, red, step);
      }
      if (blue === hole) continue;
      if (red === hole) won = 1;
      else next.add(red * 100 + blue);
    }
  }
  level = next;
}
console.log(won);
