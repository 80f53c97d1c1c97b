// Runs a JavaScript solution: driver.cjs FILE METHOD check|PROBLEM.
// It supplies what the contest does, and answers the judge as language.hpp describes. With `check`,
// it only compiles the solution, and names the interpreter.

"use strict";

const fs = require("fs");
const util = require("util");
const vm = require("vm");

const COMPILE_ERROR = 65;
const [path, method, problem] = process.argv.slice(2);

function TreeNode(val = 0, left = null, right = null) {
  Object.assign(this, { val, left, right });
}

/** What the contest's queues share. Each has `items`, `enqueue`, `dequeue` and `size`. */
class Container {
  push(...values) { return this.enqueue(...values); }
  pop() { return this.dequeue(); }
  isEmpty() { return this.size() === 0; }
}

/** It serves as Queue too. `items` has the keys from `first` up to `end`, which may be negative. */
class Deque extends Container {
  items = new Map();
  first = 0;
  end = 0;
  constructor(items = []) { super(); for (const item of items) this.pushBack(item); }
  pushFront(item) { this.items.set(--this.first, item); return this; }
  pushBack(item) { this.items.set(this.end++, item); return this; }
  popFront() { return this.isEmpty() ? null : this.take(this.first++); }
  popBack() { return this.isEmpty() ? null : this.take(--this.end); }
  take(key) { const item = this.items.get(key); this.items.delete(key); return item; }
  enqueue(item) { return this.pushBack(item); }
  dequeue() { return this.popFront(); }
  front() { return this.items.get(this.first) ?? null; }
  back() { return this.items.get(this.end - 1) ?? null; }
  size() { return this.items.size; }
}

/** A binary heap. It takes a function that compares two items, or `{ compare }`. */
class PriorityQueue extends Container {
  constructor(order) { super(); this.items = []; this.compare = order.compare ?? order; }
  front() { return this.items[0] ?? null; }
  size() { return this.items.length; }

  enqueue(item) {
    const { items } = this;
    let at = items.length;
    for (; at > 0 && this.compare(items[(at - 1) >> 1], item) > 0; at = (at - 1) >> 1) {
      items[at] = items[(at - 1) >> 1];
    }
    items[at] = item;
    return this;
  }

  dequeue() {
    const { items } = this;
    const first = this.front();
    const last = items.pop();
    let at = 0;
    for (let child = 1; child < items.length; at = child, child = 2 * at + 1) {
      if (child + 1 < items.length && this.compare(items[child], items[child + 1]) > 0) ++child;
      if (!(this.compare(last, items[child]) > 0)) break;
      items[at] = items[child];
    }
    if (items.length > 0) items[at] = last;
    return first;
  }
}

/**
 * MinPriorityQueue for a sign of 1, and MaxPriorityQueue for -1. They take a function that gives an
 * item's priority. In their older form, with `{ priority }` or a priority beside each item, they
 * hold `{ element, priority }`.
 */
function keyedQueue(sign) {
  return class extends PriorityQueue {
    constructor(options) {
      super(options?.compare ?? ((a, b) => sign * (this.keyOf(a) > this.keyOf(b) ? 1 : -1)));
      this.keyOf = typeof options === "function" ? options : (item) => item;
      this.priorityOf = options?.priority;
    }

    enqueue(element, priority = this.priorityOf?.(element)) {
      if (priority === undefined) return super.enqueue(element);
      this.keyOf = (item) => item.priority;
      return super.enqueue({ element, priority });
    }
  };
}

function stop(message, code) {
  fs.writeSync(2, `${message}\n`);
  process.exit(code);
}

/** The error with the innermost of the solution's own calls. */
function describe(error) {
  const lines = String(error?.stack ?? error).split("\n");
  return lines.filter((line) => !line.startsWith("    at ") || line.includes(path)).join("\n");
}

function compileSolution() {
  const source = fs.readFileSync(path, "utf8");
  try {
    const script = new vm.Script(source, { filename: path });
    if (new RegExp(`\\b${method}\\b`).test(source)) return script;
  } catch (error) {
    stop(describe(error), COMPILE_ERROR);
  }
  return stop(`${path}: there is no function ${method}`, COMPILE_ERROR);
}

function treeFrom(listing, Node) {
  const nodes = [];
  listing.forEach((key, index) => {
    if (key === null) return;
    const node = Object.assign(new Node(key), { left: null, right: null });
    if (index > 0) nodes[(index - 1) >> 1][index % 2 === 1 ? "left" : "right"] = node;
    nodes.push(node);
  });
  return nodes[0];
}

/** Undefined unless `roots` is a list of trees. */
function treesLine(roots) {
  if (!Array.isArray(roots)) return undefined;
  const seen = new Set();
  const listings = [];
  for (const root of roots) {
    const queue = [root ?? null];
    for (const node of queue) {
      if (node === null) continue;
      if (!Number.isInteger(node.val)) return undefined;
      if (seen.has(node)) return `!${node.val}`;
      seen.add(node);
      queue.push(node.left ?? null, node.right ?? null);
    }
    while (queue.at(-1) === null) queue.pop();
    listings.push(queue.map((node) => node && node.val));
  }
  return JSON.stringify(listings);
}

/** The answer in the contest's notation; or undefined if its type is wrong. */
function answerLine(answer) {
  if (problem === "split") return treesLine(answer);
  const isWhole = Number.isInteger(answer) || ["boolean", "bigint"].includes(typeof answer);
  if (!isWhole) return undefined;
  return problem === "swap" ? ["false", "true"][Number(answer)] : String(Number(answer));
}

function* caseLines() {
  const buffer = Buffer.alloc(1 << 16);
  let pending = "";
  for (let size; (size = fs.readSync(3, buffer)) > 0; ) {
    const lines = (pending + buffer.toString("latin1", 0, size)).split("\n");
    pending = lines.pop();
    yield* lines;
  }
}

function serve(script) {
  const exported = {};
  const queues = {
    Queue: Deque, Deque, PriorityQueue,
    MinPriorityQueue: keyedQueue(1), MaxPriorityQueue: keyedQueue(-1),
  };
  Object.assign(globalThis, queues, {
    TreeNode, module: { exports: exported }, exports: exported,
    require: (name) => (name.startsWith("@datastructures-js/") ? queues : require(name)),
  });
  for (const name of Object.keys(console)) console[name] = () => {};
  fs.writeSync(4, "started\n");
  script.runInThisContext();
  const [solve, Node] = vm.runInThisContext(`[${method}, TreeNode]`);
  for (const line of caseLines()) {
    const values = line.split(" ").map((value) => JSON.parse(value));
    if (problem === "split") values[0] = treeFrom(values[0], Node);
    const answer = solve(...values);
    const shown = answerLine(answer) ?? `?${util.inspect(answer).replace(/\s+/g, " ")}`;
    fs.writeSync(4, `${shown.slice(0, 4000)}\n`);
  }
}

const script = compileSolution();
try {
  if (problem === "check") fs.writeSync(4, `${process.execPath}\n`);
  else serve(script);
} catch (error) {
  stop(describe(error), 1);
}
process.exit(0);
