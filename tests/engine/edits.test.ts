import path from "node:path";
import { expect, test } from "vitest";
import { LANGUAGES } from "../../dist/src/languages/index.js";
import { withParsers } from "../../dist/src/workspace/parsers.js";
import { Project } from "../../dist/src/workspace/project.js";
import { IMPORT_TRANSPORT, SERVE } from "../support/marked.ts";
import { createESLint, createProject } from "../support/project.ts";

const FILES = {
  "server.js": `${IMPORT_TRANSPORT} import { save } from "./save.js"; server.tool("save", save); ${SERVE}`,
  "helpers.js": `export const state = { isLoud: false };
export function sizeOf(bytes) { return bytes > 1024 ? "large" : "small"; }
export function isLoud(wish) { return wish; }
export function announce() { console.log("saving"); }
export function turnUp() { state.isLoud = true; }
const memory = [];
export function remember(value) { memory.push(value); }
export function recall() { if (memory.pop()) turnUp(); }
export function wrap(value) { return { value, isLoud: false }; }
export function fail() { throw new Error("no"); }`,
};

const saveWith = (line) => `import fs from "node:fs";
import { announce, fail, isLoud, recall, remember, sizeOf, state, turnUp, wrap } from "./helpers.js";
export function save(note) {
  const out = process.stdout;
  let isShown = false;
  ${line}
  out.write("saved");
  const later = () => state.isLoud && console.log("loud");
  if (isShown) console.log(note);
  later();
}
function unused() { console.log("never"); }`;

/** The line before and after the edit. */
const OUTLIVED = {
  "a call of a helper that only computes": ["", "sizeOf(note.size);"],
  "another argument for it": ["sizeOf(1);", "sizeOf(note.size * 2);"],
  "a new variable, which moves those that a closure reads": ["", "const size = sizeOf(3);"],
  "a call of a library": ["", 'fs.writeFileSync("notes.txt", JSON.stringify(note));'],
  "a test around a log": ["", "if (note.size) console.error(note.size);"],
  "a print": ["", "console.log(note);"],
  "a call of a helper that prints": ["", "announce();"],
  "a function that is handed on": ["", "setTimeout(unused);"],
  "a handler": ["", 'server.tool("other", unused);'],
  "a limit": ["state.limit = 1000;", "state.limit = 2000;"],
  "a field that nothing reads": ["", "state.last = note;"],
  "another argument for a helper that stores": ["remember(note.id);", "remember(note.title);"],
  "another argument for a helper that makes an object": [
    "const made = wrap(note.id); if (made.isLoud) announce();",
    "const made = wrap(note.title); if (made.isLoud) announce();",
  ],
  "an argument in what is returned": ["if (note.id) return sizeOf(1);", "if (note.id) return sizeOf(2);"],
  "a function that nothing calls": ["", "const shout = () => { isShown = true; turnUp(); };"],
  "a callback that only computes": ["", "const sizes = note.parts.map((part) => sizeOf(part.size + note.size));"],
  "a callback that prints": ["", "note.parts.forEach((part) => console.log(part));"],
  "a callback that calls a helper that prints": ["", "note.parts.forEach(() => announce());"],
  "a callback before one that prints": [
    "setTimeout(() => { if (note.id) console.log(1); });",
    "setTimeout(() => sizeOf(1)); setTimeout(() => { if (note.id) console.log(1); });",
  ],
  "another parameter of a callback": ["note.parts.map((part) => part);", "note.parts.map((part, index) => index);"],
};
const NOT_OUTLIVED = {
  "a flag that a helper sets": ["", "turnUp();"],
  "a flag that is set here": ["", "state.isLoud = true;"],
  "a variable that is tested later": ["", "isShown = true;"],
  "another result": ['if (isLoud(false)) console.log("a");', 'if (isLoud(true)) console.log("a");'],
  "another flag that a helper stores": ["remember(false); recall();", "remember(true); recall();"],
  "another flag in an object that a helper makes": [
    "const made = wrap(false); if (made.value) console.log(1);",
    "const made = wrap(true); if (made.value) console.log(1);",
  ],
  "a field that is read by a computed name": [
    "for (const key in state) if (state[key]) console.log(key);",
    "state.last = true; for (const key in state) if (state[key]) console.log(key);",
  ],
  "a field that is set and read at once": ["", "state.last = true; if (state.last) console.log(1);"],
  "another flag that is returned": [
    "const asks = () => { return false; }; if (asks()) console.log(1);",
    "const asks = () => { return true; }; if (asks()) console.log(1);",
  ],
  "a call that never returns": ["", "fail();"],
  "a return": ["", "return;"],
  "a redirect": ["", "process.stdout.write = process.stderr.write.bind(process.stderr);"],
  "a function that is handed on, and sets a flag": ["", "setTimeout(turnUp);"],
  "a handler that sets a flag": ["", 'server.tool("other", turnUp);'],
  "a callback that sets a flag": ["", "note.parts.forEach(() => turnUp());"],
  "a callback that sets a variable": ["", "note.parts.forEach(() => { isShown = true; });"],
  "a callback that tests a variable": ["const isOn = true;", "const isOn = true; [1].map(() => isOn && turnUp());"],
  "a callback that tests a variable before it changes": [
    "let isOn = true; isOn = false;",
    "let isOn = true; [1].map(() => isOn && turnUp()); isOn = false;",
  ],
  "a callback that writes to a stream": ["", 'note.parts.forEach(() => out.write("part"));'],
  "another function in a variable": ["const run = () => 1; run();", "const run = (isOn) => turnUp(); run();"],
};

async function reportsOf(root, text) {
  const eslint = createESLint(root);
  const [own] = await eslint.lintText(text, { filePath: path.join(root, "save.js") });
  return own.messages.map(({ line, message, fix }) => ({ line, message, fix }));
}

/** Each edit is also taken back, which removes what it has inserted. */
const bothWays = (edits) =>
  Object.entries(edits).flatMap(([name, [before, after]]) => [
    [name, saveWith(before), saveWith(after)],
    [`${name}, taken back`, saveWith(after), saveWith(before)],
  ]);

async function edit(before, after, others = {}) {
  const projectWith = (text) => createProject({ ...FILES, ...others, "save.js": text });
  const root = projectWith(before);
  const part = new Project({ root, entries: [] }, LANGUAGES).partOf("javascript");
  const first = await withParsers(() => part.analyse());
  const isKept = part.analyse({ file: path.join(root, "save.js"), text: after }, () => true) === first;
  await reportsOf(root, before);
  expect(await reportsOf(root, after)).toEqual(await reportsOf(projectWith(after), after));
  return { isKept, root, part, analysis: first.analysis };
}

test.each(bothWays(OUTLIVED))("the analysis outlives %s", async (_, before, after) => {
  expect((await edit(before, after)).isKept).toBe(true);
});

test.each(bothWays(NOT_OUTLIVED))("the analysis starts anew after %s", async (_, before, after) => {
  expect((await edit(before, after)).isKept).toBe(false);
});

const atTheTop = (line) => `${saveWith("")}
let isQuiet = false;
function greet() { if (!isQuiet) state.isLoud = true; }
function insist() { if (!process.env.QUIET) throw new Error("set QUIET"); }
${line}
isQuiet = true;`;

test.each([
  ["a call of a helper that only computes", "sizeOf(1);", true],
  ["a call of a helper that prints", "unused();", true],
  ["a print", "console.log(1);", true],
  ["a flag", "turnUp();", false],
  ["a call that reads a flag before it is replaced", "greet();", false],
  ["a call that tests the environment", "insist();", false],
  ["a function that is handed on", "setTimeout(unused);", false],
  ["a handler that prints", 'server.tool("other", (note) => console.log(sizeOf(note.size)));', true],
  ["a handler that sets a flag", 'server.tool("other", () => turnUp());', false],
  ["a new function", "function shout() { turnUp(); }", true],
  ["a new function that prints", "const shout = () => console.log(1);", true],
])("at the top level, %s", async (_, line, isKept) => {
  expect((await edit(atTheTop(""), atTheTop(line))).isKept).toBe(isKept);
  expect((await edit(atTheTop(line), atTheTop(""))).isKept).toBe(isKept);
});

test("it no longer answers for a function that the edit calls", async () => {
  const { root, analysis } = await edit(saveWith(""), saveWith("announce();"));
  const canAnswer = (word) =>
    analysis.canAnswer(path.join(root, "helpers.js"), { at: FILES["helpers.js"].indexOf(word) });
  expect([canAnswer("console.log"), canAnswer("throw")]).toEqual([false, true]);
});

test("the analysis starts anew when one edit reads a field that another has set", async () => {
  const both = (set, read) => `${saveWith(`${set} check();`)}\nfunction check() { ${read} }`;
  const [set, read] = ["state.last = true;", "if (state.last) turnUp();"];
  expect((await edit(both("", ""), both(set, ""))).isKept).toBe(true);
  expect((await edit(both("", ""), both("", read))).isKept).toBe(true);
  expect((await edit(both("", ""), both(set, read))).isKept).toBe(false);
});

test("the analysis starts anew after a change to a constant that only other files read", async () => {
  const exporting = (value) => `${saveWith("")}\nexport const IS_LOUD = ${value};`;
  expect((await edit(exporting(true), exporting(false))).isKept).toBe(false);
});

test("the analysis starts anew when one edit uses a variable that another has declared", async () => {
  const both = (use, declaration) => `${saveWith(use)}\n${declaration}`;
  expect((await edit(both("", ""), both("shout();", "const shout = turnUp;"))).isKept).toBe(false);
});

test.each([
  ["nothing asks for", "", true],
  ["another file asks for", 'import * as notes from "./save.js"; server.tool("b", notes.shout);', false],
  ["another file finds among all", 'import * as all from "./save.js"; Object.values(all).map((f) => f.id);', false],
])("a new export that %s", async (_, use, isKept) => {
  const others = { "server.js": `${use}\n${FILES["server.js"]}` };
  const after = `export function shout() { console.log(1); }\n${saveWith("")}`;
  expect((await edit(saveWith(""), after, others)).isKept).toBe(isKept);
});

const withClass = (method, use = "", base = "") => `import { Writable } from "node:stream";
class Base { show() {} }
class Store ${base} { size() { return 1; } ${method} }
const store = new Store();
${saveWith(use)}`;
const SHOW = "show() { turnUp(); }";

test.each([
  ["nothing asks for", SHOW, "store.size();", "", true],
  ["a library has no use for", SHOW, "mount(store);", "", true],
  ["prints, though nothing calls it", "show() { console.log(1); }", "", "", true],
  ["a handler calls", SHOW, "store.show?.();", "", false],
  ["overrides one that is called", SHOW, "store.show();", "extends Base", false],
  ["is found by a computed name", SHOW, "store[note.action]();", "", false],
  ["is matched by name", "showNote() { turnUp(); }", "mount(store); note.showNote();", "", false],
  ["a library may call as a hook", "onChange() { turnUp(); }", "mount(store);", "", false],
  ["a base class calls", "_write() { turnUp(); }", "", "extends Writable", false],
  ["is a constructor", "constructor() { turnUp(); }", "", "", false],
  ["is a setter in use", "set limit(size) { turnUp(); }", "store.limit = 1;", "", false],
])("a new method that %s", async (_, method, use, base, isKept) => {
  expect((await edit(withClass("", use, base), withClass(method, use, base))).isKept).toBe(isKept);
});

test("the analysis starts anew when one edit calls a method that another has added", async () => {
  expect((await edit(withClass(""), withClass(SHOW, "store.show();"))).isKept).toBe(false);
});
