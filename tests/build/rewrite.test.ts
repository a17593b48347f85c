import path from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { speedUp } from "../../tools/compile.js";
import { createProject } from "../support/project.ts";

const OPTIONS = { target: ts.ScriptTarget.ES2023, lib: ["lib.es2023.d.ts"], strict: true, types: [] };

const resultOf = (code) => new Function(`${ts.transpile(code, OPTIONS)}; return result;`)();

/** Each sets `result`, and holds the text that the build is to take out, or to leave. */
const REWRITTEN = [
  ["of [1, 2]", "const result: (() => number)[] = []; for (const n of [1, 2]) result.push(() => n);"],
  ["of result", "const result = [1]; for (const n of result) if (n < 3) result.push(n + 1);"],
  [".entries()", 'let result = ""; for (const [at, [a, b]] of [["a", "b"]].entries()) result += at + a! + b!;'],
  ["of [[1]]", "let result = 0; rows: for (const row of [[1]]) for (const n of row) { result = n; continue rows; }"],
  ["[a, b] =", "let n = 0; const [a, b] = [n++, n++]; const result = [a, b];"],
  ["[a, , c = 3]", "const [a, , c = 3] = [1, 2] as number[]; const result = [a, c];"],
  [".flatMap(", "const result = [1, 2].flatMap((n, at) => (at ? [n, [n]] : n));"],
  [".flat()", "const result = [[1, [2]], 3].flat();"],
  [".flat()", "const none = undefined as number[][] | undefined; const result = [none?.flat()];"],
];
const LEFT = [
  ["of new Set", "let result = 0; for (const n of new Set([1, 2])) result += n;"],
  ["[first]", 'const [first] = new Set(["a"]); const result = first;'],
  ["...rest", "const [, ...rest] = [1, 2, 3]; const result = rest;"],
  [".flat(2)", "const result = [[[1]]].flat(2);"],
  [".flat().length", "const none = undefined as number[][] | undefined; const result = [none?.flat().length];"],
];

test.each([
  ...REWRITTEN.map(([text, code]) => ["takes out", text, code, false]),
  ...LEFT.map(([text, code]) => ["leaves", text, code, true]),
])("the build %s %s, and the code means the same", (_, text, code, isLeft) => {
  const file = path.join(createProject({ "code.ts": code }), "code.ts");
  const rewritten = speedUp(ts.createProgram([file], OPTIONS), file);
  const called = (value) => (Array.isArray(value) ? value.map(called) : typeof value === "function" ? value() : value);
  expect(rewritten.includes(text)).toBe(isLeft);
  expect(called(resultOf(rewritten))).toEqual(called(resultOf(code)));
});
