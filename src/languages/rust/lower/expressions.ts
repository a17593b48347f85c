/** Lowers expressions, of which statements are only a few more kinds. */
import { GUARD_NAME, PARSES_COMMAND_LINE } from "../../../catalog/rust/runtime.js";
import type { Condition, Part } from "../../../ir/builder.js";
import {
  binary,
  constant,
  DATA,
  either,
  list,
  member,
  TEXT,
  unary,
  UNDEFINED,
  UNKNOWN,
} from "../../../ir/expressions.js";
import type { Argument, Expression } from "../../../ir/ir.js";
import type { Node } from "../../../tree-sitter/nodes.js";
import { lastName, partsOf, segmentsOf, startOf } from "../syntax.js";
import { dropOf, lowerCall, lowerTuple } from "./calls.js";
import { ITEM, lowerFunction, lowerItems } from "./items.js";
import { keyOfField, Lowering } from "./lowering.js";
import { lowerMacro } from "./macros.js";
import { bind, isVariantOf, testOf } from "./patterns.js";
import { isVariant } from "./types.js";

export class RustLowering extends Lowering {
  expression(node: Node | undefined): Expression {
    return lowerExpression(this, node);
  }

  protected perform(node: Node): void {
    lowerStatement(this, node);
  }

  protected isDefinition(node: Node): boolean {
    return ITEM.test(node.type);
  }

  protected override simpleCondition(node: Node | undefined): Condition {
    if (node?.type === "let_chain") return { all: node.children.map((each) => this.condition(each)) };
    return node?.type === "let_condition" ? conditionOfLet(this, node) : super.simpleCondition(node);
  }
}

export function lowerBlock(lowering: Lowering, block: Node): Expression {
  const { builder } = lowering;
  const parts = partsOf(block);
  return builder.inScope(() => {
    if (parts.some(({ type }) => ITEM.test(type))) lowerItems(lowering, block);
    let value = UNDEFINED;
    for (const part of parts.filter(({ type }) => !ITEM.test(type))) {
      const range = [startOf(part), part.range[1]] as const;
      // A directive before an `if` is about its first arm alone.
      if (
        part.type === "expression_statement" &&
        part.children[0]?.type === "if_expression" &&
        range[0] === part.range[0]
      ) {
        builder.locate(range);
        value = lowerStatement(lowering, part);
      } else builder.statement(range, () => (value = lowerStatement(lowering, part)));
    }
    const names = block.ofType("let_declaration").map((each) => lastName(each.get("pattern")));
    for (const name of names.filter((each) => GUARD_NAME.test(each))) dropOf(lowering, builder.lookUp(name) ?? UNKNOWN);
    return value;
  });
}

function lowerStatement(lowering: Lowering, node: Node): Expression {
  const { builder } = lowering;
  if (node.type !== "let_declaration") {
    const value = lowerExpression(lowering, node.type === "expression_statement" ? node.children[0] : node);
    return node.tokens.includes(";") ? UNDEFINED : value;
  }
  const [pattern, alternative] = [node.get("pattern"), node.get("alternative")];
  const value = builder.keep(lowering.typed(lowerExpression(lowering, node.get("value")), node.get("type")));
  if (alternative)
    builder.if(-1, { not: testOf(lowering, pattern, () => value) }, -1, {
      range: alternative.range,
      lower: () => lowerBlock(lowering, alternative),
    });
  bind(lowering, pattern, value);
  const variable = PARSES_COMMAND_LINE.test(node.get("value")?.text ?? "") && builder.lookUp(lastName(pattern));
  if (variable) lowering.commandLines.add(variable);
  return UNDEFINED;
}

export function lowerExpression(lowering: Lowering, node: Node | undefined): Expression {
  if (!node) return UNKNOWN;
  const { builder } = lowering;
  const lower = (inner: Node | undefined): Expression => lowerExpression(lowering, inner);
  const parts = partsOf(node);
  switch (node.type) {
    case "identifier":
    case "self":
    case "scoped_identifier":
    case "generic_function":
      return lastName(node) === "None" ? constant(null) : lowering.value(segmentsOf(node), node);
    case "string_literal":
    case "raw_string_literal":
      if (parts.length > 0 && parts.every(({ type }) => type === "escape_sequence")) return DATA;
      return parts.length > 1 ? TEXT : constant(parts[0]?.text ?? "");
    case "boolean_literal":
      return constant(node.text === "true");
    case "integer_literal":
      return /^\d+$/.test(node.text) ? constant(Number(node.text)) : DATA;
    case "block":
      return lowerBlock(lowering, node);
    case "parenthesized_expression":
    case "unsafe_block":
    case "const_block":
    case "await_expression":
    case "type_cast_expression":
    case "else_clause":
      return lower(parts[0]);
    case "try_expression":
      return lowerTry(lowering, node);
    case "reference_expression":
      return lowerReference(lowering, node);
    case "unary_expression":
      return node.tokens[0] === "*" ? lower(parts[0]) : lowering.unary(node.tokens[0], lower(parts[0]));
    case "binary_expression":
      return lowerBinary(lowering, node);
    case "field_expression":
      return member(lower(node.get("value")), keyOfField(node.get("field")?.text ?? ""));
    case "index_expression":
      return parts[1]?.type === "range_expression"
        ? lower(parts[0])
        : { kind: "index", object: lower(parts[0]), key: lower(parts[1]) };
    case "array_expression":
      return list(parts.map(lower));
    case "tuple_expression":
      return lowerTuple(lowering, node);
    case "struct_expression":
      return lowerStruct(lowering, node);
    case "call_expression":
      return lowerCall(lowering, node);
    case "macro_invocation":
      return lowerMacro(lowering, node);
    case "closure_expression":
      return lowerFunction(lowering, node);
    case "async_block":
      return builder.call(node.range, lowerFunction(lowering, node), []);
    case "assignment_expression":
      return assignTo(lowering, node.get("left"), lower(node.get("right")));
    case "compound_assignment_expr":
      return assignTo(lowering, node.get("left"), binary("other", lower(node.get("right")), DATA));
    case "if_expression":
      return lowerIf(lowering, node);
    case "match_expression":
      return lowerMatch(lowering, node);
    case "loop_expression":
    case "while_expression":
    case "for_expression":
      return lowerLoop(lowering, node);
    case "break_expression":
    case "continue_expression":
      lower(parts[0]);
      builder.leaveBlock(node.tokens[0] as "break" | "continue", node.ofType("label")[0]?.text);
      return UNDEFINED;
    case "return_expression":
      lowering.return(lower(parts[0]));
      return UNDEFINED;
    default:
      parts.forEach(lower);
      return DATA;
  }
}

function lowerTry(lowering: Lowering, node: Node): Expression {
  const value = lowerExpression(lowering, partsOf(node)[0]);
  if (!lowering.earlyNone) return value;
  lowering.addNone(lowering.earlyNone, () => unary("is-absent", value), node);
  return unary("present", value);
}

/** What is lent for changing may be anything afterwards. */
function lowerReference(lowering: Lowering, node: Node): Expression {
  const place = node.get("value");
  const value = lowerExpression(lowering, place);
  if (node.ofType("mutable_specifier").length > 0 && (value.kind === "variable" || value.kind === "member"))
    assignTo(lowering, place, either([value, DATA]));
  return value;
}

function assignTo(lowering: Lowering, place: Node | undefined, value: Expression): Expression {
  const { builder } = lowering;
  const target = lowerExpression(lowering, place);
  lowering.assign(target, target.kind === "variable" && place?.type !== "identifier" ? either([target, value]) : value);
  // Through a pointer it goes where the analysis does not see.
  if (place?.type === "unary_expression") builder.store(UNKNOWN, UNKNOWN, value);
  return UNDEFINED;
}

function lowerBinary(lowering: Lowering, node: Node): Expression {
  const [right, operator] = [node.get("right"), node.tokens[0]];
  if ((operator !== "==" && operator !== "!=") || !isVariant(segmentsOf(right))) return lowering.binary(node);
  const equals = isVariantOf(lowering, lowering.expression(node.get("left")), lastName(right));
  return operator === "==" ? equals : unary("not", equals);
}

function lowerStruct(lowering: Lowering, node: Node): Expression {
  const args = partsOf(node.get("body")).map((field): Argument => {
    const inner = partsOf(field);
    const value = lowerExpression(lowering, inner.at(-1));
    return field.type === "base_field_initializer"
      ? { value, spread: "named" }
      : { value, name: keyOfField(lastName(inner[0])) };
  });
  return lowering.builder.call(node.range, lowering.path(segmentsOf(node.get("name")), node), args, { form: "new" });
}

/** What a `let` in it binds stays in the scope around it. */
function conditionOfLet(lowering: Lowering, node: Node): Condition {
  let value = UNKNOWN;
  const evaluate = (): Expression => {
    value = lowerExpression(lowering, node.get("value"));
    bind(lowering, node.get("pattern"), value);
    return constant(true);
  };
  return { all: [evaluate, testOf(lowering, node.get("pattern"), () => value)] };
}

function lowerIf(lowering: Lowering, node: Node): Expression {
  const { builder } = lowering;
  const [test = node, yes = node, no] = ["condition", "consequence", "alternative"].map((field) => node.get(field));
  const result = builder.temporary();
  const arm = (part: Node): Part => ({
    range: part.range,
    start: part === no ? yes.range[1] : undefined,
    lower: () => builder.assign(result, part === node ? UNKNOWN : lowerExpression(lowering, part)),
  });
  if (test !== node)
    builder.inScope(() => builder.if(node.range[0], lowering.condition(test), test.range[1], arm(yes), no && arm(no)));
  return result;
}

/** The arms cover every value, so the last needs no test. */
function lowerMatch(lowering: Lowering, node: Node): Expression {
  const { builder } = lowering;
  const value = lowerExpression(lowering, node.get("value"));
  const subject = value.kind === "list" ? builder.keep(value) : value;
  const result = builder.temporary();
  const arms = partsOf(node.get("body"));
  const cases = arms.map((arm, index) => {
    const guard = arm.get("pattern")?.get("condition");
    const pattern = arm.get("pattern")?.children.find((child) => child !== guard);
    const bound = (inner: Node | undefined): Expression =>
      builder.inScope(() => {
        bind(lowering, pattern, subject);
        return lowerExpression(lowering, inner);
      });
    const test: Condition = { all: [testOf(lowering, pattern, () => subject), ...(guard ? [() => bound(guard)] : [])] };
    const range = [startOf(arm), arm.range[1]] as const;
    // `cfg` may remove an arm, and leave its values to the next.
    const isOptional = range[0] < arm.range[0] || arm.ofType("attribute_item").length > 0;
    return {
      range,
      test: index === arms.length - 1 ? undefined : isOptional ? { all: [() => DATA, test] } : test,
      lower: () => builder.assign(result, bound(arm.get("value"))),
    };
  });
  builder.switch(cases, false);
  return result;
}

function lowerLoop(lowering: Lowering, node: Node): Expression {
  const { builder } = lowering;
  const [test, source] = [node.get("condition"), node.get("value")];
  const elements = source && unary("element", builder.keep(lowerExpression(lowering, source)));
  const body = (): void => {
    if (elements) bind(lowering, node.get("pattern"), elements);
    lowerExpression(lowering, node.get("body"));
  };
  const loop = (): void =>
    builder.loop({ test: test && lowering.condition(test), isForEach: source !== undefined, body });
  const label = node.ofType("label")[0]?.text;
  builder.inScope(() => (label === undefined ? loop() : builder.breakable(label, loop)));
  return UNKNOWN;
}
