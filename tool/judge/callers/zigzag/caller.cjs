// Reads a board, calls a JavaScript solution's function, and prints what it returns.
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

const path = process.argv[2];
// Opened anew, so that a solution that also reads the board for itself still finds it there.
const board = JSON.parse(fs.readFileSync("/dev/stdin", "utf8"));
// What the solution prints is for debugging.
process.stdout.write = () => true;
Object.assign(globalThis, {Queue, require, module: {exports: {}}, exports: {}});
try {
    vm.runInThisContext(fs.readFileSync(path, "utf8"), {filename: path});
    // Evaluated, since a function that is declared with const or let is no property of anything.
    const result = vm.runInThisContext("snakesAndLadders")(board);
    fs.writeSync(1, `${typeof result === "string" ? JSON.stringify(result) : result}\n`);
} catch (error) {
    fs.writeSync(2, `${traceOf(error)}\n`);
    process.exitCode = 1;
}
