import { type Framework, FRAMEWORKS, HTTP_START, SERVER_METHODS, STDIO_STARTS } from "../../catalog/frameworks.js";
import { HTTP_VALUE } from "../../catalog/modes.js";
import type { Anchor, Mark, Unit } from "../../reach/summary.js";
import { heirOf } from "../../syntax/children.js";
import {
  type Call,
  calleeName,
  callOf,
  isCall,
  keyOf,
  lastName,
  memberOn,
  type Node,
  receiverOf,
  stringOf,
} from "../../syntax/nodes.js";
import { packageOf } from "../../syntax/origins.js";
import type { PathPatterns } from "../../syntax/path-patterns.js";
import type { Values } from "../../syntax/values.js";
import { ANCHOR_HINT } from "./scan.js";

const STDIN = /^(?:process|Bun|Deno)\.stdin$/;
const STDIN_READERS = /^(?:on|once|addListener|pipe|read|readable|stream)$/;
/** These return the stream. */
const STDIN_SETTINGS = /^(?:setEncoding|resume)$/;

/** Finds where a file starts serving. */
export class Anchors {
  /** The frameworks that the file imports. */
  readonly frameworks: Framework[];
  answersMethods = false;
  readonly #values: Values;
  readonly #paths: PathPatterns;
  readonly #text: string;
  readonly #mayServe: boolean;
  readonly #stdinReads: [Unit, Node][] = [];
  #startsTransport = false;

  constructor(values: Values, paths: PathPatterns, text: string) {
    this.#values = values;
    this.#paths = paths;
    this.#text = text;
    this.#mayServe = ANCHOR_HINT.test(text);
    const isImported = (name: string): boolean => new RegExp(`["']${name}["'/]`).test(text);
    this.frameworks = this.#mayServe ? FRAMEWORKS.filter(({ packages }) => packages.some(isImported)) : [];
  }

  ofCall(call: Call, api: string | undefined): Mark | undefined {
    if (HTTP_START.test(calleeName(call) ?? "")) return { kind: "http", at: call.range[0] };
    const heir = heirOf(this.#values, call, api);
    if (heir?.streams.includes("stdout"))
      return { ...anchor("spawn", call), programs: this.#paths.ofProgram(call, heir.spawner) };
    if (!this.#mayServe) return undefined;

    const mark = this.#isStdioTransport(call.callee) ? anchor("transport", call) : this.#frameworkStart(call);
    this.#startsTransport ||= mark?.kind === "anchor";
    return mark;
  }

  /** For an identifier or member expression that is read. */
  noteValue(unit: Unit, node: Node): void {
    if (!this.#mayServe) return;
    const origin = this.#values.originOf(node);
    if (!origin) return;
    if (STDIN.test(origin.api)) {
      if (readsStream(node)) this.#stdinReads.push([unit, node]);
    } else if (origin.module !== undefined && this.#isStdioTransport(node)) {
      if (!callOf(node) && node.parent?.type !== "BinaryExpression") unit.marks.push(anchor("transport-value", node));
    } else if (this.#frameworkOf(node)?.stdioByDefault?.test(origin.api.split(".").at(-1) ?? "")) {
      unit.marks.push(anchor("framework-value", callOf(node) ?? node));
    }
  }

  noteLiteral(node: Node): void {
    if (!SERVER_METHODS.has(stringOf(node) ?? "")) return;
    const { parent } = node;
    this.answersMethods ||= parent?.type === "SwitchCase" || parent?.type === "BinaryExpression";
    this.answersMethods ||= parent?.type === "Property" && parent.key === node;
  }

  /** Reading stdin is an anchor only in view of the whole file. */
  finish(): void {
    if (this.#startsTransport) return;
    const asksPerson = /\.(?:question|prompt)\(|setRawMode/.test(this.#text);
    const isLoop =
      this.answersMethods ||
      (/jsonrpc/i.test(this.#text) && /\\n|["']line["']|createInterface|ReadBuffer/.test(this.#text) && !asksPerson);
    for (const [unit, node] of this.#stdinReads) unit.marks.push(anchor(isLoop ? "loop" : "stdin", node));
  }

  #isStdioTransport(node: Node): boolean {
    const origin = this.#values.originOf(node);
    const name = origin?.api.split(".").at(-1) ?? lastName(node) ?? "";
    return STDIO_STARTS.test(name) || (this.#frameworkOf(node)?.transports?.includes(name) ?? false);
  }

  #frameworkOf(node: Node): Framework | undefined {
    const from = packageOf(this.#values.originOf(node)?.module) ?? "";
    return this.frameworks.find(({ packages }) => packages.includes(from));
  }

  #frameworkStart(call: Call): Mark | undefined {
    const receiver = receiverOf(call);
    const name = calleeName(call) ?? "";
    if (!receiver) return undefined;
    // The option is telling enough by itself: the server may have been built in another file.
    const candidates = FRAMEWORKS.filter(
      (framework) => this.frameworks.includes(framework) || this.#namesOption(framework),
    );
    const framework = candidates.find(({ starts }) => starts?.includes(name));
    const from = packageOf(this.#values.originOf(receiver)?.module);
    if (!framework || (from && !framework.packages.includes(from))) return undefined;

    const [server] = this.#values.alternatives(receiver);
    const options = [call.arguments[0], isCall(server) ? server.arguments[0] : undefined];
    const choices = (framework.transportOptions ?? []).flatMap((path) =>
      options.flatMap((option) => this.#choices(option, path)),
    );
    const isHttp = choices.length > 0 && choices.every((choice) => HTTP_VALUE.test(choice));
    return isHttp ? { kind: "http", at: call.range[0] } : anchor("transport", call);
  }

  #namesOption({ tellingOption }: Framework): boolean {
    return tellingOption?.test(this.#text) ?? false;
  }

  /** The words for the transports that an option names, with `[]` in the path for each element of a list. */
  #choices(options: Node | undefined, path: readonly string[]): string[] {
    const list = path.indexOf("[]");
    const found = this.#values.found(options, list < 0 ? path : path.slice(0, list));
    const elements = found.flatMap((value) => this.#values.elementsOf(value) ?? [value]);
    if (list >= 0) return elements.flatMap((element) => this.#choices(element, path.slice(list + 1)));
    return elements.map((value) => stringOf(value) ?? (value.type === "MemberExpression" ? keyOf(value) : "") ?? "");
  }
}

export function anchor(form: Anchor["form"], { range: [start, end] }: Node): Anchor & { at: number } {
  return { kind: "anchor", form, at: end - 1, start, end };
}

function readsStream(stdin: Node): boolean {
  const member = memberOn(stdin);
  if (!member) return stdin.parent?.type !== "VariableDeclarator" && stdin.parent?.type !== "ArrayExpression";
  const call = callOf(member);
  if (call && STDIN_SETTINGS.test(keyOf(member) ?? "")) return memberOn(call) !== undefined && readsStream(call);
  const event = stringOf(call?.arguments[0]);
  return STDIN_READERS.test(keyOf(member) ?? "") && (event === undefined || event === "data" || event === "readable");
}
