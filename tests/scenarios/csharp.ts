import { BracePrinter, indented } from "./form.ts";

const TYPES = { boolean: "bool", Stream: "TextWriter", Action: "Action" };

/** A file is a class, and all that it declares is static. */
export class CSharpPrinter extends BracePrinter {
  streams = { stdout: "Console.Out", stderr: "Console.Error" };
  #className = "";

  pathOf(file) {
    return `${classOf(file)}.cs`;
  }

  module(code) {
    return ["namespace Acme;", `static class ${classOf(this.file)} {`, ...indented(code), "}"];
  }

  name(name) {
    return (this.homes.get(name) ?? this.file) === this.file ? name : `${classOf(this.homes.get(name))}.${name}`;
  }

  FunctionDeclaration(node) {
    return node.id.name === "main"
      ? ["static void Main(string[] args) {", ...this.block(node.body), "}"]
      : this.#method(`static ${this.#typeOf(node.returnType)} ${node.id.name}`, node);
  }

  ClassDeclaration({ id, superClass, body }) {
    this.#className = id.name;
    const members = body.body.flatMap((each) => this.statement(each));
    return [
      `public class ${id.name}${superClass ? ` : ${this.name(superClass.name)}` : ""} {`,
      ...indented(members),
      "}",
    ];
  }

  MethodDefinition({ key, kind, value }) {
    const head = kind === "constructor" ? this.#className : `virtual ${this.#typeOf(value.returnType)} ${key.name}`;
    return this.#method(head, value);
  }

  #method(head, { params, body }) {
    const parameters = params.map(({ name, typeAnnotation }) => `${this.#typeOf(typeAnnotation)} ${name}`);
    return [`public ${head}(${parameters.join(", ")}) {`, ...this.block(body), "}"];
  }

  PropertyDefinition({ key, typeAnnotation, value }) {
    return [`internal ${this.#typeOf(typeAnnotation)} ${key.name}${value ? ` = ${this.expression(value)}` : ""};`];
  }

  VariableDeclaration({ declarations: [{ id, init }] }) {
    const head = this.homes.has(id.name) ? `public static readonly ${this.#typeOf(id.typeAnnotation)}` : "var";
    return [`${head} ${id.name} = ${this.expression(init)};`];
  }

  ForOfStatement({ left, right, body }) {
    return [`foreach (var ${left.declarations[0].id.name} in ${this.expression(right)}) {`, ...this.block(body), "}"];
  }

  #typeOf(annotation) {
    const type = annotation?.typeAnnotation;
    const name = type ? (type.typeName?.name ?? /^TS(\w+)Keyword$/.exec(type.type)[1].toLowerCase()) : "void";
    return TYPES[name] ?? this.name(name);
  }

  expression(node) {
    const isLookUp = node.callee?.property?.name === "get";
    return isLookUp
      ? `${this.expression(node.callee.object)}[${this.expression(node.arguments[0])}]`
      : super.expression(node);
  }

  serve() {
    return ['new StdioServerTransport("notes");'];
  }

  tool(body) {
    return ["McpServerTool.Create((Request request) => {", ...body, "});"];
  }

  capture(body) {
    const redirect = ["var saved = Console.Out;", "Console.SetOut(new StringWriter());"];
    return ["{", ...indented([...redirect, "try {", ...body, "} finally {", "  Console.SetOut(saved);", "}"]), "}"];
  }

  commands(actions) {
    const commands = actions.flatMap(([name, action]) => [
      `var ${name}Command = new Command("${name}");`,
      `${name}Command.SetAction(_ => ${action}());`,
      `root.Subcommands.Add(${name}Command);`,
    ]);
    return ["var root = new RootCommand();", ...commands, "root.Parse(args).Invoke();"];
  }

  say(stream = "Console") {
    return `${stream}.WriteLine("A line")`;
  }

  env(name) {
    return `Environment.GetEnvironmentVariable(${name})`;
  }

  requested(name) {
    return `request.${name}`;
  }

  equals(left, right) {
    return `${left} == ${right}`;
  }

  list(items) {
    return `new[] { ${items.join(", ")} }`;
  }

  table(pairs) {
    return `new Dictionary<string, dynamic> { ${pairs.map(([key, value]) => `[${key}] = ${value}`).join(", ")} }`;
  }
}

function classOf(file) {
  return `${file[0].toUpperCase()}${file.slice(1)}File`;
}
