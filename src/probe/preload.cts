// Runs first in every Node process of the server, and appends to the trace who writes to stdout.
// It is CommonJS because `--import` would change how Node loads the server's entry.
/* eslint-disable @typescript-eslint/no-require-imports */
import childProcess = require("node:child_process");
import fs = require("node:fs");
import Module = require("node:module");
import net = require("node:net");
import stream = require("node:stream");
import threads = require("node:worker_threads");
import jsonRpc = require("./json-rpc.cjs");

type TraceEvent = import("./trace.js").TraceEvent;
type Observer = (args: unknown[], receiver: unknown) => ((result: unknown) => void) | void;

const MAX_TRACE_BYTES = 16 * 1024 * 1024;
const MAX_WRITES = 5000;
const MAX_WRITE_LENGTH = 16 * 1024;
const MAX_FRAMES = 50;

// The server may replace these later.
const { fstatSync, writeSync } = fs;
const { isObject, parseMessage } = jsonRpc;

let trace: number;
let writes = 0;
let isObserving = false;
let hasServed = false;
let isMessageOpen = false;
let pipeStack = "";

/** A fault in the recording must never reach the server. */
function quietly<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function record(event: TraceEvent): void {
  quietly(() => {
    // A full trace must not leave a process behind.
    if (event.type !== "detach" && fstatSync(trace).size > MAX_TRACE_BYTES) return;
    writeSync(trace, `${JSON.stringify({ pid: process.pid, ...event })}\n`);
  });
}

/** As text, since that form goes through the source maps that tsx and ts-node hold in memory. */
function captureStack(): string {
  const limit = Error.stackTraceLimit;
  Reflect.set(Error, "stackTraceLimit", MAX_FRAMES);
  const lines = quietly(() => new Error().stack?.split("\n")) ?? [];
  Reflect.set(Error, "stackTraceLimit", limit);
  return lines.filter((line) => !line.includes(__filename)).join("\n");
}

/** Shows calls to the observer, but not those that one observed function makes of another. */
function observe(holder: object, name: string, observer: Observer): void {
  const observed = new Proxy(Reflect.get(holder, name) as (...args: unknown[]) => unknown, {
    apply(original, receiver, args) {
      if (isObserving) return Reflect.apply(original, receiver, args);
      isObserving = true;
      const onReturn = quietly(() => observer(args, receiver));
      let result: unknown;
      try {
        return (result = Reflect.apply(original, receiver, args));
      } finally {
        isObserving = false;
        if (onReturn) quietly(() => onReturn(result));
      }
    },
  });
  Reflect.set(holder, name, observed);
}

function isStdout(target: unknown): boolean {
  return target === 1 || target === "/dev/stdout" || (isObject(target) && target.fd === 1);
}

/** The text of the arguments that the write functions take after their target. */
function textOf([data, offset, length]: unknown[]): string {
  if (typeof data === "string") return data;
  if (Array.isArray(data)) return Buffer.concat(data).toString();
  if (!ArrayBuffer.isView(data)) return "";
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  const start = typeof offset === "number" ? offset : 0;
  return bytes.toString("utf8", start, typeof length === "number" ? start + length : undefined);
}

function recordWrite(args: unknown[]): void {
  const text = textOf(args);
  const endsMessage = isMessageOpen && /^\r?\n$/.test(text);
  const isMessage = parseMessage(text) !== undefined;
  isMessageOpen = isMessage && !text.endsWith("\n");
  if (isMessage && !hasServed) {
    hasServed = true;
    record({ type: "serve" });
  }
  if (isMessage || endsMessage || text === "" || ++writes > MAX_WRITES) return;
  const stack = captureStack();
  const isPiped = /ondata \(node:internal\/streams\/readable/.test(stack);
  record({ type: "write", text: text.slice(0, MAX_WRITE_LENGTH), stack: isPiped ? pipeStack : stack });
}

function observeWrites(): void {
  // On the prototype: pino takes another path when `process.stdout` has a `write` of its own.
  for (const name of ["write", "end"]) {
    observe(net.Socket.prototype, name, (args, socket) => (isStdout(socket) ? recordWrite(args) : undefined));
  }
  if (!threads.isMainThread) {
    observe(Object.getPrototypeOf(process.stdout), "write", (args, target) => {
      if (target === process.stdout) recordWrite(args);
    });
  }
  for (const name of ["write", "writev", "writeFile", "appendFile"].flatMap((name) => [name, `${name}Sync`])) {
    observe(fs, name, ([target, ...args]) => (isStdout(target) ? recordWrite(args) : undefined));
  }
  observe(stream.Readable.prototype, "pipe", ([target]) => {
    if (isStdout(target)) pipeStack = captureStack();
  });
}

/** Records a child that gets our stdout, and returns the function that records its end. */
function recordChild(words: unknown[], options: unknown): () => void {
  const stdio = isObject(options) ? options.stdio : undefined;
  const slots: unknown[] = Array.isArray(stdio) ? stdio : [stdio, stdio];
  if (slots[1] !== "inherit" && !slots.slice(1).some(isStdout)) return () => {};
  const id = `${process.pid}:${process.hrtime.bigint()}`;
  record({ type: "spawn", id, command: words.join(" ").slice(0, MAX_WRITE_LENGTH), stack: captureStack() });
  return () => record({ type: "exit", id });
}

function observeChildren(): void {
  for (const name of ["spawnSync", "execSync", "execFileSync"]) {
    observe(childProcess, name, ([command, ...rest]) => {
      const options = rest.find((argument) => isObject(argument) && !Array.isArray(argument));
      return recordChild([command, ...(rest.find(Array.isArray) ?? [])], options);
    });
  }
  // Every asynchronous way to start a child ends in this method.
  observe(childProcess.ChildProcess.prototype, "spawn", ([argument], receiver) => {
    const options = argument as { args: string[]; detached?: boolean };
    const child = receiver as childProcess.ChildProcess;
    child.once("exit", recordChild(options.args, options));
    return () => {
      if (options.detached && child.pid !== undefined) record({ type: "detach", group: child.pid });
    };
  });
}

quietly(() => {
  trace = fs.openSync(process.env.MCP_STDIO_TRACE ?? "", fs.constants.O_WRONLY | fs.constants.O_APPEND);
  if (threads.isMainThread) record({ type: "start", stdout: fstatSync(1).ino });
  observeWrites();
  observeChildren();
  Module.syncBuiltinESMExports();
});
