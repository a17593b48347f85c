/** Lowers the items of a file, a module or a block, which may name each other in any order. */
import { TOOL_ATTRIBUTE, TOOLS } from "../../../catalog/rust/runtime.js";
import { either, global, positional, THIS, typed } from "../../../ir/expressions.js";
import type { Expression, Parameter } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { attributeNamesOf, lastName, partsOf, segmentsOf, startOf } from "../syntax.js";
import { lowerBlock, lowerExpression } from "./expressions.js";
import { DROP, type Lowering, NOTHING, specifierOf } from "./lowering.js";
import { defineMacro } from "./macros.js";
import { bind } from "./patterns.js";
import { completeType, createType, TYPE_ITEM } from "./types.js";

export const ITEM = /_item$|^(?:use|extern_crate)_declaration$|^macro_definition$/;

/** Other files may run once `whenDefined` has returned. */
export function lowerItems(lowering: Lowering, body: Node, whenDefined?: () => void): void {
  const { builder } = lowering;
  const items = itemsIn(body);
  const each = (type: RegExp, lower: (item: Node) => unknown): void => {
    for (const item of items) if (type.test(item.type)) builder.definition(startOf(item), () => lower(item));
  };
  each(/^(?!impl)\w+_item$/, (item) => lowering.variableOf(item));
  each(/^function_item$/, (item) => builder.assign(lowering.variableOf(item), lowerFunction(lowering, item)));
  each(/^macro_(?:definition|invocation)$/, (item) => defineMacro(lowering, item));
  whenDefined?.();
  each(/^(?:trait|mod)_item$/, (item) => item.get("body") && createType(lowering, item, []));
  const impls = items.filter(({ type }) => type === "impl_item");
  each(TYPE_ITEM, (item) => createType(lowering, item, impls));
  const define = (item: Node): void => builder.assign(lowering.variableOf(item), lowerConstant(lowering, item));
  // One that is computed may call any method, so it comes last.
  const isComputed = (item: Node): boolean => !item.get("value")?.type.endsWith("_literal") && item.parent === body;
  each(/^(?:const|static)_item$/, (item) => isComputed(item) || define(item));
  each(/^mod_item$/, (item) => fillModule(lowering, item));
  each(/^(?:impl|trait)_item$/, (item) => defineMembers(lowering, item));
  // Any module may add methods to a type.
  each(/^mod_item$/, (item) => item.get("body") ?? builder.loaded(specifierOf(item)));
  each(TYPE_ITEM, (item) => completeType(lowering, item));
  each(/^(?:const|static)_item$/, (item) => isComputed(item) && define(item));
  const tools = items.filter(
    (item) => item.type === "function_item" && attributeNamesOf(item).some((name) => TOOL_ATTRIBUTE.test(name)),
  );
  if (tools.length > 0)
    builder.call(undefined, global(TOOLS), positional(...tools.map((tool) => lowering.variableOf(tool))));
}

/** With those of the modules that are written out in it. */
function itemsIn(body: Node | undefined): Node[] {
  return partsOf(body).flatMap((part) => {
    if (part.type === "mod_item") return [part, ...itemsIn(part.get("body"))];
    if (ITEM.test(part.type)) return part;
    return body?.type === "block" ? [] : [part, ...part.children].filter(({ type }) => type === "macro_invocation");
  });
}

function fillModule(lowering: Lowering, module: Node): void {
  const body = module.get("body");
  for (const [name, bindings] of body ? lowering.names.scopeOf(body).names : []) {
    const value = either(bindings.map((binding) => lowering.bound(binding, [])));
    lowering.builder.store(lowering.variableOf(module), name, value, true);
  }
}

function defineMembers(lowering: Lowering, item: Node): void {
  const { builder } = lowering;
  const type = builder.keep(
    item.type === "trait_item" ? lowering.variableOf(item) : lowering.path(segmentsOf(item.get("type")), item),
  );
  const trait = lastName(item.get("trait"));
  for (const part of partsOf(item.get("body"))) {
    const lower = (): Expression | undefined =>
      part.type === "function_item"
        ? lowerFunction(lowering, part, trait)
        : part.type === "type_item"
          ? lowering.type(part.get("type"))
          : part.get("value") && lowerConstant(lowering, part);
    const value = builder.definition(startOf(part), lower);
    if (value) builder.store(type, trait === "Drop" ? DROP : lastName(part.get("name")), value, true);
  }
}

/** A static may be changed from anywhere. */
function lowerConstant(lowering: Lowering, item: Node): Expression {
  const value = lowerExpression(lowering, item.get("value"));
  return lowering.typed(item.ofType("mutable_specifier").length > 0 ? either([]) : value, item.get("type"));
}

/** A function, a closure or an `async` block. A method of a `trait` has that among its annotations. */
export function lowerFunction(lowering: Lowering, node: Node, trait = ""): Expression {
  const { builder, returnType, earlyNone } = lowering;
  const written = partsOf(node.get("parameters"));
  const patternOf = (parameter: Node): Node => parameter.get("pattern") ?? parameter;
  const isSelf = (parameter: Node): boolean => /^self(?:_parameter)?$/.test(patternOf(parameter).type);
  const parameters = written.map((each): Parameter =>
    isSelf(each) ? THIS : { name: lastName(patternOf(each)), kind: "plain" },
  );
  const traits = {
    name: node.get("name")?.text,
    isAsync:
      node.type === "async_block" || node.ofType("function_modifiers").some(({ text }) => text.includes("async")),
    annotations: [...attributeNamesOf(node), trait].filter(Boolean).map((name) => ({ name, words: [] })),
  };
  lowering.returnType = node.get("return_type");
  const lowered = builder.function(node.range, traits, parameters, (args) => {
    for (const [index, parameter] of written.entries()) {
      const given = args[index] as Expression;
      if (!isSelf(parameter)) bind(lowering, patternOf(parameter), lowering.typed(given, parameter.get("type")));
      else builder.assign(builder.declare("self"), typed(given, lowering.path(["Self"], node)));
    }
    const body = node.get("body") ?? node.children.at(-1);
    lowering.earlyNone = lastName(lowering.returnType) === "Option" ? builder.temporary() : undefined;
    if (lowering.earlyNone) builder.assign(lowering.earlyNone, NOTHING);
    const value = body?.type === "block" ? lowerBlock(lowering, body) : lowerExpression(lowering, body);
    lowering.return(value);
  });
  lowering.returnType = returnType;
  lowering.earlyNone = earlyNone;
  return lowered;
}
