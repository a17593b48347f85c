/** Tells from names alone where serving may start, so that the programs which lead there can be run. */
import { snakeCase } from "../catalog/names.js";
import type { Expression, Instruction } from "../ir/ir.js";

/** In a file that `mayLoop` over requests by itself, reading stdin counts too. */
export function looksLikeStart(instruction: Instruction, hint: RegExp, mayLoop: boolean): boolean {
  if (instruction.kind === "assign")
    return instruction.isMention && mayLoop && /^(?:stdin|in)$/.test(lastName(instruction.value));
  if (instruction.kind !== "call") return false;
  return [instruction.callee, ...instruction.arguments.map(({ value }) => value)].some(
    (callee) =>
      hint.test(`${callee.kind === "member" ? snakeCase(lastName(callee.object)) : ""}.${lastName(callee)}`) ||
      (mayLoop && (lastName(callee) === "input" || /(?:^|\.)stdin\b/.test(dottedName(callee)))),
  );
}

function lastName(expression: Expression): string {
  if (expression.kind === "import") return expression.specifier.replace(/.*\W/, "");
  return "name" in expression ? (expression.name ?? "") : "";
}

function dottedName(expression: Expression): string {
  return expression.kind === "member" ? `${dottedName(expression.object)}.${expression.name}` : lastName(expression);
}
