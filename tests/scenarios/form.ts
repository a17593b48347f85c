/**
 * A scenario is written in a small part of JavaScript, so that it needs no parser of its own, and is printed in each language.
 *
 * - A file holds functions, classes and variables. Each is known in every file, and the printers add the imports.
 * - The program starts at `main(args)`. `serve()` starts serving stdio, and `tool((request) => ...)` registers a handler.
 * - `say()` prints a line, `say(stream)` writes one to a stream, and `stdout` and `stderr` are the streams.
 * - `capture(() => ...)` keeps what a function prints, and `env("NAME")` reads the environment.
 * - `commands({ name: action })` gives the actions to the language's usual command-line library.
 * - `new Map([[key, value]])` is a table, which `table.get(key)` reads.
 * - Java takes its types from the annotations. `Action` is a function with no parameters, and `Stream` a stream.
 * - A line that ends in `// fix` is reported with an autofix, one that ends in `// report` without, and any other is silent.
 */
import { parse } from "@typescript-eslint/parser";

const MARK = /\/\/ (fix|report)$/;

/** Walks a scenario. A subclass says how its language spells each part. */
export class Printer {
  /** The file that declares each name. */
  homes = new Map();
  functions = new Set();
  /** Of the file in hand: its name, and the names that it takes from other files. */
  file = "";
  imports = new Set();
  #lines = [];

  /** Gives the project's files, with the marks on their lines. */
  print(sources) {
    const programs = Object.entries(sources).map(([file, text]) => [file, text, parse(text, { loc: true }).body]);
    for (const [file, , body] of programs) {
      for (const node of body) this.homes.set((node.id ?? node.declarations[0].id).name, file);
      for (const node of body) if (node.type === "FunctionDeclaration") this.functions.add(node.id.name);
    }
    const files = programs.map(([file, text, body]) => {
      [this.file, this.imports, this.#lines] = [file, new Set(), text.split("\n")];
      const code = body.flatMap((node) => this.statement(node));
      return [this.pathOf(file), `${this.module(code).join("\n")}\n`];
    });
    return Object.fromEntries(files);
  }

  get isEntry() {
    return this.homes.get("main") === this.file;
  }

  /** Gives lines. The comments before the statement and its mark are kept. */
  statement(node) {
    const line = node.loc.start.line - 1;
    const [first, ...rest] = this[node.type](node);
    const isAlone = node.loc.start.column === this.#lines[line].search(/\S/);
    const comment = isAlone && /^\s*\/\/ (.*)/.exec(this.#lines[line - 1] ?? "")?.[1];
    const lines = comment ? [`${this.comment} ${comment}`, first, ...rest] : [first, ...rest];
    const mark = rest.length === 0 && MARK.exec(this.#lines[line])?.[1];
    return mark ? lines.with(-1, `${first} ${this.comment} ${mark}`) : lines;
  }

  /** The statements of a block, of a lambda or of an arm, indented. */
  block(node) {
    const statements = node.type === "BlockStatement" ? node.body : [node];
    return indented(statements.flatMap((each) => this.statement(each)));
  }

  ExpressionStatement({ expression }) {
    const { callee, arguments: args } = expression;
    if (callee?.name === "serve") return this.serve();
    if (callee?.name === "tool") return this.tool(this.block(args[0].body));
    if (callee?.name === "capture") return this.capture(this.block(args[0].body));
    if (callee?.name === "commands")
      return this.commands(args[0].properties.map(({ key, value }) => [key.name, this.name(value.name)]));
    return [this.expression(expression) + this.end];
  }

  ReturnStatement({ argument }) {
    return [`return${argument ? ` ${this.expression(argument)}` : ""}${this.end}`];
  }

  expression(node) {
    const [print, all] = [(inner) => this.expression(inner), (nodes) => nodes.map((inner) => this.expression(inner))];
    switch (node.type) {
      case "Literal":
        return this.literal(node.value);
      case "Identifier":
        return this.streams[node.name] ?? this.value(node.name);
      case "ThisExpression":
        return this.self;
      case "UnaryExpression":
        return this.not + print(node.argument);
      case "BinaryExpression":
        return this.equals(print(node.left), print(node.right));
      case "AssignmentExpression":
        return `${print(node.left)} = ${print(node.right)}`;
      case "ArrayExpression":
        return this.list(all(node.elements));
      case "MemberExpression":
        if (node.object.name === "request") return this.requested(node.property.name);
        return node.computed
          ? `${print(node.object)}[${print(node.property)}]`
          : `${print(node.object)}.${node.property.name}`;
      case "NewExpression":
        if (node.callee.name === "Map") return this.table(node.arguments[0].elements.map((pair) => all(pair.elements)));
        return `${this.new}${this.name(node.callee.name)}(${all(node.arguments).join(", ")})`;
      case "CallExpression":
        return this.#call(node.callee, all(node.arguments));
      default:
        throw new Error(`A scenario cannot hold a ${node.type}.`);
    }
  }

  #call(callee, args) {
    if (callee.name === "say" || callee.name === "env") return this[callee.name](...args);
    const isMethod = callee.type === "MemberExpression";
    if (!isMethod && !this.homes.has(callee.name)) return this.run(this.expression(callee));
    return `${isMethod ? this.expression(callee) : this.name(callee.name)}(${args.join(", ")})`;
  }

  /** A name of this file or another. */
  name(name) {
    if ((this.homes.get(name) ?? this.file) !== this.file) this.imports.add(name);
    return name;
  }

  /** A name that is read, not called. */
  value(name) {
    return this.name(name);
  }

  literal(value) {
    return JSON.stringify(value);
  }

  list(items) {
    return `[${items.join(", ")}]`;
  }

  /** Calls a value. */
  run(action) {
    return `${action}()`;
  }
}

export function indented(lines) {
  return lines.map((line) => `  ${line}`);
}

/** What JavaScript and Java spell alike. */
export class BracePrinter extends Printer {
  comment = "//";
  end = ";";
  self = "this";
  not = "!";
  new = "new ";

  IfStatement({ test, consequent, alternate }) {
    const otherwise = alternate ? ["} else {", ...this.block(alternate)] : [];
    return [`if (${this.expression(test)}) {`, ...this.block(consequent), ...otherwise, "}"];
  }

  ClassDeclaration({ id, superClass, body }) {
    const base = superClass ? ` extends ${this.name(superClass.name)}` : "";
    return [
      `${this.classKeyword} ${id.name}${base} {`,
      ...indented(body.body.flatMap((each) => this.statement(each))),
      "}",
    ];
  }
}
