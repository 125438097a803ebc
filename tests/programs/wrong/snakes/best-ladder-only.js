// Mistake: of the ladders within one roll, tries only the one with the highest top.
const [n, m, ...ends] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const jump = new Map();
for (let i = 0; i < n + m; i++) jump.set(ends[2 * i], ends[2 * i + 1]);
const dist = new Map([[1, 0]]);
for (const [here, rolls] of dist) {
  const next = [];
  let top = 0;
  for (let land = here + 1; land <= Math.min(here + 6, 100); land++) {
    const to = jump.get(land) ?? land;
    if (to > land) top = Math.max(top, to);
    else next.push(to);
  }
  if (top) next.push(top);
  for (const to of next) if (!dist.has(to)) dist.set(to, rolls + 1);
}
console.log(dist.get(100) ?? -1);
