/** Lowers statements. */
import type { TSESTree } from "@typescript-eslint/utils";
import type { Part } from "../../../ir/builder.js";
import { binary, constant, typed, unary, UNDEFINED, UNKNOWN } from "../../../ir/expressions.js";
import type { Range } from "../../../ir/positions.js";
import { isFunction, keyOf, type Node, unwrap } from "../syntax/nodes.js";
import { lowerClass, lowerFunction, typeOf } from "./definitions.js";
import { conditionOf, evaluate, lowerExpression } from "./expressions.js";
import type { Lowering } from "./lowering.js";
import { declarationOf, declaredNames } from "./modules.js";
import { assignPattern, namesIn } from "./patterns.js";

/** Declares the `var`s of a function, wherever they stand in it. */
export function declareVars(lowering: Lowering, nodes: readonly (Node | null | undefined)[]): void {
  for (const node of lowering.mayHaveVars ? nodes : []) {
    if (node?.type === "VariableDeclaration") {
      if (node.kind === "var") for (const name of declaredNames(node)) lowering.builder.declare(name);
    } else if (node) declareVars(lowering, statementsIn(node));
  }
}

function statementsIn(node: Node): readonly (Node | null | undefined)[] {
  switch (node.type) {
    case "BlockStatement":
      return node.body;
    case "IfStatement":
      return [node.consequent, node.alternate];
    case "ForStatement":
      return [node.init, node.body];
    case "ForInStatement":
    case "ForOfStatement":
      return [node.left, node.body];
    case "DoWhileStatement":
    case "LabeledStatement":
    case "WhileStatement":
      return [node.body];
    case "SwitchStatement":
      return node.cases.flatMap(({ consequent }) => consequent);
    case "TryStatement":
      return [node.block, node.handler?.body, node.finalizer];
    default:
      return [];
  }
}

export function declareBlock({ builder }: Lowering, nodes: readonly Node[]): void {
  for (const node of nodes) {
    if (!node.type.endsWith("Declaration") || (node.type === "VariableDeclaration" && node.kind === "var")) continue;
    for (const name of declaredNames(node)) builder.declare(name);
  }
}

export function hoistFunctions(lowering: Lowering, nodes: readonly Node[]): void {
  const { builder } = lowering;
  for (const outer of nodes) {
    const node = declarationOf(outer);
    if (node.type !== "FunctionDeclaration" || !node.id) continue;
    builder.assign(
      builder.declare(node.id.name),
      builder.definition(outer.range[0], () => lowerFunction(lowering, node)),
    );
  }
}

export function lowerBlock(lowering: Lowering, nodes: readonly Node[]): void {
  declareBlock(lowering, nodes);
  hoistFunctions(lowering, nodes);
  for (const node of nodes) lowerStatement(lowering, node);
}

/** `range` is that of the `export` around it, if there is one. */
export function lowerStatement(lowering: Lowering, node: Node, range: Range = node.range): void {
  const { builder } = lowering;
  if (node.type === "FunctionDeclaration" || ("declare" in node && node.declare)) return;
  const lower = (): void => lowerParts(lowering, node);
  if (node.type !== "IfStatement" && !isDefinition(node)) return builder.statement(range, lower);
  builder.locate(range);
  if (node.type === "IfStatement") lower();
  else builder.definition(range[0], lower);
}

function isDefinition(node: Node): boolean {
  const value =
    node.type === "VariableDeclaration"
      ? node.declarations[0]?.init
      : node.type === "ExpressionStatement" && node.expression.type === "AssignmentExpression" && node.expression.right;
  return node.type === "ClassDeclaration" || (!!value && isFunction(unwrap(value)));
}

function partOf(lowering: Lowering, node: Node): Part {
  return { range: node.range, lower: () => lowerStatement(lowering, node) };
}

function lowerParts(lowering: Lowering, node: Node): void {
  const { builder } = lowering;
  switch (node.type) {
    case "ExpressionStatement":
      return evaluate(lowering, node.expression);
    case "VariableDeclaration":
      for (const { id, init } of node.declarations) {
        const value = init
          ? lowerExpression(lowering, init, id.type === "Identifier" ? id.name : undefined)
          : UNDEFINED;
        if (init || node.kind !== "var")
          assignPattern(lowering, id, typed(value, init ? typeOf(lowering, id) : undefined));
      }
      return;
    case "ReturnStatement":
      return void builder.emit({
        kind: "return",
        value: node.argument ? lowerExpression(lowering, node.argument) : UNDEFINED,
      });
    case "BlockStatement":
      return builder.inScope(() => lowerBlock(lowering, node.body));
    case "IfStatement": {
      const no = node.alternate ? { ...partOf(lowering, node.alternate), start: node.consequent.range[1] } : undefined;
      return builder.if(
        node.range[0],
        conditionOf(lowering, node.test),
        node.test.range[1],
        partOf(lowering, node.consequent),
        no,
      );
    }
    case "ThrowStatement":
      evaluate(lowering, node.argument);
      return void builder.emit({ kind: "throw" });
    case "TryStatement":
      return lowerTry(lowering, node);
    case "SwitchStatement":
      return lowerSwitch(lowering, node);
    case "ForInStatement":
    case "ForOfStatement":
    case "ForStatement":
    case "DoWhileStatement":
    case "WhileStatement":
      return builder.inScope(() => lowerLoop(lowering, node));
    case "BreakStatement":
    case "ContinueStatement":
      return builder.leaveBlock(node.type === "BreakStatement" ? "break" : "continue", node.label?.name);
    case "LabeledStatement":
      return builder.breakable(node.label.name, () => lowerStatement(lowering, node.body));
    case "ClassDeclaration":
      return assignPattern(lowering, node.id, lowerClass(lowering, node));
    case "TSEnumDeclaration":
      return lowerEnum(lowering, node);
    case "TSModuleDeclaration":
      return lowerNamespace(lowering, node);
    case "TSImportEqualsDeclaration": {
      const { moduleReference: source, importKind } = node;
      const isLoad = source.type === "TSExternalModuleReference" && importKind !== "type";
      return assignPattern(lowering, node.id, isLoad ? builder.loaded(source.expression.value) : UNKNOWN);
    }
  }
}

function lowerTry(lowering: Lowering, { block, handler, finalizer }: TSESTree.TryStatement): void {
  const { builder } = lowering;
  const lowerHandler = ({ param, body }: TSESTree.CatchClause): void =>
    builder.inScope(() => {
      for (const name of namesIn(param)) builder.declare(name);
      lowerStatement(lowering, body);
    });
  builder.try(
    () => lowerStatement(lowering, block),
    handler ? [{ range: handler.range, lower: () => lowerHandler(handler) }] : [],
    finalizer ? partOf(lowering, finalizer) : undefined,
  );
}

function lowerSwitch(lowering: Lowering, { discriminant, cases }: TSESTree.SwitchStatement): void {
  const { builder } = lowering;
  const subject = lowerExpression(lowering, discriminant);
  const isTrue = discriminant.type === "Literal" && discriminant.value === true;
  builder.inScope(() => {
    const statements = cases.flatMap(({ consequent }) => consequent);
    declareBlock(lowering, statements);
    hoistFunctions(lowering, statements);
    const arms = cases.map(({ range, test, consequent }) => ({
      range,
      test: !test
        ? undefined
        : isTrue
          ? conditionOf(lowering, test)
          : () => binary("equals", subject, lowerExpression(lowering, test)),
      lower: () => consequent.forEach((node) => lowerStatement(lowering, node)),
    }));
    builder.breakable(undefined, () => builder.switch(arms, true));
  });
}

type Loop = Extract<Node, { type: `${"For" | "ForIn" | "ForOf" | "While" | "DoWhile"}Statement` }>;

function lowerLoop(lowering: Lowering, node: Loop): void {
  const { builder } = lowering;
  const body = (): void => lowerStatement(lowering, node.body);
  if ("left" in node) {
    const { left, right } = node;
    const items = builder.keep(
      unary(node.type === "ForOfStatement" ? "element" : "key", lowerExpression(lowering, right)),
    );
    declareBlock(lowering, [left]);
    const target = left.type === "VariableDeclaration" ? left.declarations[0].id : left;
    assignPattern(lowering, target, items);
    return builder.loop({ isForEach: true, body });
  }
  if (node.type === "DoWhileStatement") return builder.loop({ body, update: () => evaluate(lowering, node.test) });
  if (node.type === "ForStatement" && node.init) {
    declareBlock(lowering, [node.init]);
    if (node.init.type === "VariableDeclaration") lowerParts(lowering, node.init);
    else evaluate(lowering, node.init);
  }
  const update = (): void =>
    node.type === "ForStatement" && node.update ? evaluate(lowering, node.update) : undefined;
  builder.loop({ test: node.test ? conditionOf(lowering, node.test) : () => constant(true), body, update });
}

function lowerEnum(lowering: Lowering, node: TSESTree.TSEnumDeclaration): void {
  // A member with no value of its own is one more than the last.
  let last: unknown = -1;
  const entries = node.body.members.map(({ id, initializer }) => {
    const key = constant(keyOf({ computed: false, key: id }));
    if (initializer) last = initializer.type === "Literal" ? initializer.value : undefined;
    else last = typeof last === "number" ? last + 1 : undefined;
    if (initializer?.type === "Literal") return { key, value: lowerExpression(lowering, initializer) };
    return { key, value: typeof last === "number" ? constant(last) : UNKNOWN };
  });
  assignPattern(lowering, node.id, { kind: "record", entries });
}

function lowerNamespace(lowering: Lowering, { id, body }: TSESTree.TSModuleDeclaration): void {
  const { builder } = lowering;
  if (id.type !== "Identifier" || !body) return;
  const namespace = lowering.read(id.name);
  assignPattern(lowering, id, { kind: "record", entries: [] });
  builder.inScope(() => {
    const declarations = body.body.map(declarationOf);
    declareVars(lowering, declarations);
    lowerBlock(lowering, declarations);
    for (const name of declarations.flatMap(declaredNames)) builder.store(namespace, name, lowering.read(name), true);
  });
}
