// The caller of a JavaScript solution: see tool/contest/judge/program.h.
"use strict";
const fs = require("fs");
const vm = require("vm");

// The site has a queue in scope. A solution's own Queue goes first.
class Queue {
    #items;
    #head = 0;

    constructor(items = []) { this.#items = [...items]; }
    static fromArray(items) { return new Queue(items); }
    enqueue(item) { this.#items.push(item); return this; }
    dequeue() { return this.isEmpty() ? null : this.#items[this.#head++]; }
    push(item) { return this.enqueue(item); }
    pop() { return this.dequeue(); }
    front() { return this.isEmpty() ? null : this.#items[this.#head]; }
    back() { return this.isEmpty() ? null : this.#items[this.#items.length - 1]; }
    size() { return this.#items.length - this.#head; }
    isEmpty() { return this.size() === 0; }
    toArray() { return this.#items.slice(this.#head); }
    clear() { this.#head = this.#items.length; }
}

// The trace ends in the solution, and not here.
function traceOf(error) {
    const lines = String(error?.stack ?? error).split("\n");
    return lines.filter((line) => !line.includes(__filename) && !/\bnode:/.test(line)).join("\n");
}

const CANNOT_JUDGE = 86, NO_FUNCTION = 87;
// Errors that are not the solution's own fault.
const LIBRARY = /^(_|(Min|Max)?(PriorityQueue|Heap)|Deque|BinarySearchTree|Trie) is not defined|^Cannot find module/;
const NEWER = /\.(toReversed|toSorted|toSpliced|with|findLast\w*|groupBy) is not a function/;

function refuse(cause, code = CANNOT_JUDGE) {
    fs.writeSync(2, `${cause}\n`);
    process.exit(code);
}

function fail(error, isLoading) {
    fs.writeSync(2, `${traceOf(error)}\n`);
    if (LIBRARY.test(error?.message))
        refuse("That library is not supplied here. Of the site's, only Queue is.");
    if (NEWER.test(error?.message))
        refuse(`That needs a newer JavaScript than this Node.js, ${process.version}, has.`);
    if (isLoading)
        refuse("It stops as it is loaded, before any board. Take out the code that is not in a function.");
    process.exit(1);
}

// Evaluated, since what is declared with const, let or class is no property of anything.
function declared(name) {
    return vm.runInThisContext(`typeof ${name} === "undefined" ? undefined : ${name}`);
}

function findFunction() {
    const Solution = declared("Solution");
    if (Solution?.prototype?.snakesAndLadders)
        return (board) => new Solution().snakesAndLadders(board);
    return declared("snakesAndLadders") ?? globalThis.module.exports.snakesAndLadders;
}

const path = process.argv[2];
// Opened anew, so that a solution that also reads the board for itself still finds it there.
const lines = fs.readFileSync("/dev/stdin", "utf8").trim().split("\n");
// What the solution prints is for debugging.
process.stdout.write = () => true;
Object.assign(globalThis, {Queue, require, module: {exports: {}}, exports: {}});
try {
    vm.runInThisContext(fs.readFileSync(path, "utf8"), {filename: path});
} catch (error) {
    fail(error, true);
}
const solve = findFunction() ?? refuse("it has no function snakesAndLadders(board)", NO_FUNCTION);
try {
    for (const line of lines) {
        const board = JSON.parse(line);
        const start = process.hrtime.bigint();
        const result = solve(board);
        const microseconds = (process.hrtime.bigint() - start) / 1000n;
        fs.writeSync(1, `${typeof result === "string" ? JSON.stringify(result) : result}\t${microseconds}\n`);
    }
} catch (error) {
    fail(error, false);
}
