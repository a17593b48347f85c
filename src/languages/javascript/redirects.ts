import type { TSESTree } from "@typescript-eslint/utils";
import { CHANNELS, STDOUT_METHODS } from "../../catalog/console.js";
import { channelOf, SWITCHES_BY_API } from "../../catalog/leaks.js";
import type { Mark } from "../../reach/summary.js";
import {
  type Call,
  enclosingFunction,
  keyOf,
  lastName,
  type Node,
  receiverOf,
  settled,
  unwrap,
} from "../../syntax/nodes.js";
import { isUsage } from "../../syntax/options.js";
import type { Values } from "../../syntax/values.js";

const ALL_METHODS = [...STDOUT_METHODS.keys()];
const SAVED_NAME = /orig|saved|prev|(?:^|_)old|real|native|backup/i;

/** Finds the statements that move a way of writing off stdout, and those that put it back. */
export class Redirects {
  readonly #values: Values;

  constructor(values: Values) {
    this.#values = values;
  }

  ofAssignment({ left, right, range }: TSESTree.AssignmentExpression): Mark | undefined {
    const target = unwrap(left);
    if (target.type === "Identifier" && this.#values.variableOf(target)) return undefined;
    const api = this.#values.apiOf(target);
    const channels = this.#assignedChannels(target, api, right);
    if (!channels) return this.#switched(api, [right], range[1]);
    return { kind: this.#isSaved(right) ? "restore" : "redirect", at: range[1], channels };
  }

  ofCall(call: Call, api: string | undefined): Mark | undefined {
    const [target, source] = call.arguments;
    // A switch is in force for what the call itself runs, such as the modules given to NestFactory.
    if (!source || (api !== "Object.assign" && api !== "Object.defineProperty"))
      return this.#switched(api, call.arguments, call.range[0] + 1);
    const at = call.range[1];
    const object = this.#values.apiOf(target);
    if (api === "Object.assign") {
      if (object !== "console") return undefined;
      const channels = this.#methodsOf(source).map(CHANNELS.method);
      return { kind: this.#isSaved(source) ? "restore" : "redirect", at, channels };
    }
    const key = String(this.#values.constantOf(source));
    if (object === "console") return { kind: "redirect", at, channels: [CHANNELS.method(key)] };
    return `${object}.${key}`.startsWith("process.stdout")
      ? { kind: "redirect", at, channels: [CHANNELS.stream] }
      : undefined;
  }

  /** A library's own setting, such as `shell.config.silent = true`. */
  #switched(api: string | undefined, args: readonly Node[], at: number): Mark | undefined {
    const thrown = SWITCHES_BY_API.get(api ?? "")?.filter((toggle) => isUsage(this.#values, args, toggle));
    return thrown?.length ? { kind: "redirect", at, channels: thrown.map(channelOf) } : undefined;
  }

  #assignedChannels(target: Node, api: string | undefined, value: Node): string[] | undefined {
    if (api === "console")
      return [...this.#methodsOf(value), ...(this.#isLiteral(value) ? [] : ["_stdout"])].map(CHANNELS.replaced);
    if (api !== undefined) return /^(?:console\.\w+|process\.stdout\.write)$/.test(api) ? [api] : undefined;
    const isComputed = target.type === "MemberExpression" && this.#values.apiOf(target.object) === "console";
    return isComputed ? this.#loopedMethods(target).map(CHANNELS.method) : undefined;
  }

  #isLiteral(value: Node): boolean {
    return this.#values.alternatives(value)[0]?.type === "ObjectExpression";
  }

  /** The methods that a stand-in for the console brings: all of them, unless it shows otherwise. */
  #methodsOf(value: Node): string[] {
    const [object] = this.#values.alternatives(value);
    if (object?.type !== "ObjectExpression") return ALL_METHODS;
    return object.properties.flatMap((property) => (property.type === "Property" ? (keyOf(property) ?? []) : []));
  }

  /** The names that `console[name]` takes in a loop over a list. */
  #loopedMethods(target: Node): string[] {
    const callback = enclosingFunction(target);
    let loop = target.parent;
    while (loop && loop !== callback && loop.type !== "ForOfStatement") loop = loop.parent;
    const caller = callback?.parent.type === "CallExpression" ? receiverOf(callback.parent) : undefined;
    const list = loop?.type === "ForOfStatement" ? loop.right : caller;
    const names = list && this.#values.elementsOf(list)?.map((name) => this.#values.constantOf(name));
    return names?.every((name) => typeof name === "string") ? names : ALL_METHODS;
  }

  /** Whether the value is what was there before. */
  #isSaved(value: Node): boolean {
    const node = settled(value);
    if (node.type !== "Identifier" && node.type !== "MemberExpression") return false;
    // `console.info = console.log` copies whatever is there now.
    if (node.type === "MemberExpression" && lastName(node.object) === "console") return false;
    const api = this.#values.apiOf(this.#values.alternatives(node)[0]);
    if (api === "console" || api === CHANNELS.stream) return true;
    if (api?.startsWith("console.")) return STDOUT_METHODS.has(api.slice("console.".length));
    const names = `${lastName(node)} ${node.type === "MemberExpression" ? lastName(node.object) : ""}`;
    return SAVED_NAME.test(names) && !/err|warn/i.test(names);
  }
}
