import { BracePrinter, indented } from "./form.ts";

const TYPES = { string: "String", Stream: "PrintStream", Action: "Runnable" };

/** A file is a class, and all that it declares is static. */
export class JavaPrinter extends BracePrinter {
  classKeyword = "static class";
  streams = { stdout: "System.out", stderr: "System.err" };
  #className = "";

  pathOf(file) {
    return `src/main/java/acme/${classOf(file)}.java`;
  }

  module(code) {
    const isServer = code.some((line) => line.includes("Transport"));
    return [
      "package acme;",
      "import java.io.*;",
      "import java.util.*;",
      ...(isServer ? ["import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;"] : []),
      `class ${classOf(this.file)} {`,
      ...indented(code),
      "}",
    ];
  }

  name(name) {
    return (this.homes.get(name) ?? this.file) === this.file ? name : `${classOf(this.homes.get(name))}.${name}`;
  }

  value(name) {
    return this.functions.has(name) ? `(Runnable) ${classOf(this.homes.get(name))}::${name}` : this.name(name);
  }

  FunctionDeclaration(node) {
    const isMain = node.id.name === "main";
    const head = `static ${this.#typeOf(node.returnType)} ${node.id.name}`;
    return isMain
      ? ["public static void main(String[] args) {", ...this.block(node.body), "}"]
      : this.#method(head, node);
  }

  ClassDeclaration(node) {
    this.#className = node.id.name;
    return super.ClassDeclaration(node);
  }

  MethodDefinition({ key, kind, value }) {
    return this.#method(
      kind === "constructor" ? this.#className : `${this.#typeOf(value.returnType)} ${key.name}`,
      value,
    );
  }

  #method(head, { params, body }) {
    const parameters = params.map(({ name, typeAnnotation }) => `${this.#typeOf(typeAnnotation)} ${name}`);
    return [`${head}(${parameters.join(", ")}) {`, ...this.block(body), "}"];
  }

  PropertyDefinition({ key, typeAnnotation, value }) {
    return [`${this.#typeOf(typeAnnotation)} ${key.name}${value ? ` = ${this.expression(value)}` : ""};`];
  }

  VariableDeclaration({ declarations: [{ id, init }] }) {
    const head = this.homes.has(id.name) ? `static final ${this.#typeOf(id.typeAnnotation)}` : "var";
    return [`${head} ${id.name} = ${this.expression(init)};`];
  }

  ForOfStatement({ left, right, body }) {
    return [`for (var ${left.declarations[0].id.name} : ${this.expression(right)}) {`, ...this.block(body), "}"];
  }

  #typeOf(annotation) {
    const type = annotation?.typeAnnotation;
    const name = type ? (type.typeName?.name ?? /^TS(\w+)Keyword$/.exec(type.type)[1].toLowerCase()) : "void";
    return TYPES[name] ?? this.name(name);
  }

  serve() {
    return ["new StdioServerTransportProvider(new ObjectMapper());"];
  }

  tool(body) {
    return ['new SyncToolSpecification(new Tool("work"), (exchange, request) -> {', ...body, "  return null;", "});"];
  }

  capture(body) {
    const redirect = ["var out = System.out;", "System.setOut(new PrintStream(new ByteArrayOutputStream()));"];
    return ["{", ...indented([...redirect, "try {", ...body, "} finally {", "  System.setOut(out);", "}"]), "}"];
  }

  commands(actions) {
    const methods = actions.map(
      ([name, action]) => `  @Command(name = "${name}") void ${name}Command() { ${action}(); }`,
    );
    return ["@Command class Root {", ...methods, "}", "new CommandLine(new Root()).execute(args);"];
  }

  say(stream = "System.out") {
    return `${stream}.println("A line")`;
  }

  env(name) {
    return `System.getenv(${name})`;
  }

  requested(name) {
    return /^is[A-Z]/.test(name) ? `request.${name}()` : `request.get("${name}")`;
  }

  equals(left, right) {
    return `${right}.equals(${left})`;
  }

  list(items) {
    return `List.of(${items.join(", ")})`;
  }

  table(pairs) {
    return `Map.of(${pairs.flat().join(", ")})`;
  }

  run(action) {
    return `${action}.run()`;
  }
}

function classOf(file) {
  return `${file[0].toUpperCase()}${file.slice(1)}File`;
}
