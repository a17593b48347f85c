import { BracePrinter, indented } from "./form.ts";

const TYPES = { string: "String", boolean: "Boolean", Stream: "PrintStream", Action: "() -> Unit" };

/** All files are in one package, so nothing of the project's is imported. */
export class KotlinPrinter extends BracePrinter {
  end = "";
  new = "";
  streams = { stdout: "System.out", stderr: "System.err" };

  pathOf(file) {
    return `src/main/kotlin/acme/${file}.kt`;
  }

  module(code) {
    const uses = (word) => code.some((line) => line.includes(word));
    return [
      "package acme",
      "import java.io.*",
      ...(uses("Transport") ? ["import io.modelcontextprotocol.kotlin.sdk.server.*"] : []),
      ...(uses("Clikt") ? ["import com.github.ajalt.clikt.core.*"] : []),
      ...code,
    ];
  }

  value(name) {
    return this.functions.has(name) ? `::${name}` : name;
  }

  FunctionDeclaration(node) {
    const isMain = node.id.name === "main";
    return isMain
      ? ["fun main(args: Array<String>) {", ...this.block(node.body), "}"]
      : this.#function(`fun ${node.id.name}`, node);
  }

  ClassDeclaration({ id, superClass, body }) {
    const members = body.body.flatMap((each) => this.statement(each));
    return [`open class ${id.name}${superClass ? ` : ${superClass.name}()` : ""} {`, ...indented(members), "}"];
  }

  MethodDefinition({ key, kind, value }) {
    return this.#function(kind === "constructor" ? "constructor" : `open fun ${key.name}`, value);
  }

  #function(head, { params, body, returnType }) {
    const parameters = params.map(({ name, typeAnnotation }) => name + typeOf(typeAnnotation));
    return [`${head}(${parameters.join(", ")})${typeOf(returnType)} {`, ...this.block(body), "}"];
  }

  PropertyDefinition({ key, typeAnnotation, value }) {
    return [`var ${key.name}${typeOf(typeAnnotation)}${value ? ` = ${this.expression(value)}` : ""}`];
  }

  VariableDeclaration({ declarations: [{ id, init }] }) {
    return [`val ${id.name} = ${this.expression(init)}`];
  }

  ForOfStatement({ left, right, body }) {
    return [`for (${left.declarations[0].id.name} in ${this.expression(right)}) {`, ...this.block(body), "}"];
  }

  serve() {
    return ["StdioServerTransport(System.`in`.asSource().buffered(), System.out.asSink().buffered())"];
  }

  tool(body) {
    return ['Server().addTool("work", "Works") { request ->', ...body, "}"];
  }

  capture(body) {
    const redirect = ["val out = System.out", "System.setOut(PrintStream(ByteArrayOutputStream()))"];
    return ["run {", ...indented([...redirect, "try {", ...body, "} finally {", "  System.setOut(out)", "}"]), "}"];
  }

  commands(actions) {
    const commands = actions.map(
      ([name, action]) => `  object : CliktCommand("${name}") { override fun run() = ${action}() },`,
    );
    return ["NoOpCliktCommand().subcommands(", ...commands, ").main(args)"];
  }

  say(stream) {
    return `${stream ? `${stream}.` : ""}println("A line")`;
  }

  env(name) {
    return `System.getenv(${name})`;
  }

  requested(name) {
    return /^is[A-Z]/.test(name) ? `request.${name}` : `request.arguments["${name}"]`;
  }

  equals(left, right) {
    return `${left} == ${right}`;
  }

  list(items) {
    return `listOf(${items.join(", ")})`;
  }

  table(pairs) {
    return `mapOf(${pairs.map((pair) => pair.join(" to ")).join(", ")})`;
  }
}

function typeOf(annotation) {
  const type = annotation?.typeAnnotation;
  const name = type && (type.typeName?.name ?? /^TS(\w+)Keyword$/.exec(type.type)[1].toLowerCase());
  return name ? `: ${TYPES[name] ?? name}` : "";
}
