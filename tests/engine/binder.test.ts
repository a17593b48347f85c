import fs from "node:fs";
import path from "node:path";
import { analyze } from "@typescript-eslint/scope-manager";
import { expect, test } from "vitest";
import { bind } from "../../dist/src/languages/javascript/binder.js";
import { parse } from "../../dist/src/languages/javascript/parse.js";
import { CHILD_KEYS, forEachChild } from "../../dist/src/languages/javascript/tree.js";
import { Bindings, readsOf } from "../../dist/src/languages/javascript/syntax/bindings.js";
import { REPOSITORY } from "../support/project.ts";

const TRICKY = `
  import a, { b as c, type T } from "x"; import * as ns from "y"; import d = require("z");
  declare const System: any;
  enum Mode { On = c }
  namespace Inner { var a = 1; export const e = a; }
  function f(a, { b = c, [d]: [g, ...h] }) { { var late = 1; let a = late; } return [a, b, g, h, late, arguments]; }
  const named = function a() { return a; }, Klass = class c extends ns.Base { static { var d; d; } c = c; [d]() {} };
  class Service { constructor(private readonly a: T, @d() other = a) { other; } }
  label: for (const a of [a]) { try { a; } catch ({ message: c }) { c; continue label; } }
  let once, twice = 1, count = 0; once = f; twice = 2; count++; ({ once: (twice as any), p: ns.q } = { a, c: 1 });
  for (twice in ns) System.out; switch (a) { case 1: const c = 2; c; }
  export { once as default, named }; export { a as other } from "w";`;

/** For each identifier: whether it is read, where its variable is declared and used, and what it holds. */
function describeReads(program, bindings) {
  const reads = [];
  const startOf = (variable) => variable?.identifiers.at(-1)?.range[0];
  const visit = (node) => {
    const variable = node.type === "Identifier" ? bindings.variableOf(node) : undefined;
    if (variable || (node.type === "Identifier" && bindings.isRead(node))) {
      const binding = bindings.bindingOf(node);
      reads.push([
        node.name,
        node.range[0],
        bindings.isRead(node),
        startOf(variable),
        startOf(bindings.variableAt(node, node.name)),
        variable && readsOf(variable).length,
        binding?.module ?? binding?.value.range,
        binding?.path,
      ]);
    }
    forEachChild(node, visit);
  };
  visit(program);
  return reads;
}

const sources = fs
  .readdirSync(path.join(REPOSITORY, "src/analysis/builtins"))
  .map((name) => [name, fs.readFileSync(path.join(REPOSITORY, "src/analysis/builtins", name), "utf8")]);

test.each([["tricky.ts", TRICKY], ...sources])("the binder agrees with typescript-eslint on %s", (name, text) => {
  const { program } = parse(name, text);
  const reference = analyze(program, { sourceType: "module", lib: [], childVisitorKeys: CHILD_KEYS });
  expect(describeReads(program, new Bindings(bind(program)))).toEqual(describeReads(program, new Bindings(reference)));
});
