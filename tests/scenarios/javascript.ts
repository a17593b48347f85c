import { IMPORT_TRANSPORT } from "../support/marked.ts";
import { BracePrinter, indented } from "./form.ts";

export class JavaScriptPrinter extends BracePrinter {
  classKeyword = "export class";
  streams = { stdout: "process.stdout", stderr: "process.stderr" };

  pathOf(file) {
    return `${file}.js`;
  }

  module(code) {
    const text = code.join("\n");
    return [
      ...(text.includes("Transport") ? [IMPORT_TRANSPORT] : []),
      ...(text.includes("McpServer") ? ['import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";'] : []),
      ...(text.includes("Command") ? ['import { Command } from "commander";'] : []),
      ...[...this.imports].map((name) => `import { ${name} } from "./${this.homes.get(name)}.js";`),
      ...code,
      ...(this.isEntry ? ["main(process.argv.slice(2));"] : []),
    ];
  }

  FunctionDeclaration(node) {
    return this.#function(`export function ${node.id.name}`, node);
  }

  MethodDefinition({ key, value }) {
    return this.#function(key.name, value);
  }

  #function(head, { params, body }) {
    return [`${head}(${params.map(({ name }) => name).join(", ")}) {`, ...this.block(body), "}"];
  }

  PropertyDefinition({ key, value }) {
    return [value ? `${key.name} = ${this.expression(value)};` : `${key.name};`];
  }

  VariableDeclaration({ declarations: [{ id, init }] }) {
    return [`${this.homes.has(id.name) ? "export " : ""}const ${id.name} = ${this.expression(init)};`];
  }

  ForOfStatement({ left, right, body }) {
    return [`for (const ${left.declarations[0].id.name} of ${this.expression(right)}) {`, ...this.block(body), "}"];
  }

  serve() {
    return ["new StdioServerTransport().start();"];
  }

  tool(body) {
    return ['new McpServer({}).tool("work", (request) => {', ...body, "});"];
  }

  capture(body) {
    const redirect = ["const kept = [];", "const log = console.log;", "console.log = (line) => kept.push(line);"];
    return ["{", ...indented([...redirect, "try {", ...body, "} finally {", "  console.log = log;", "}"]), "}"];
  }

  commands(actions) {
    const added = actions.map(([name, action]) => `program.command("${name}").action(${action});`);
    return ["const program = new Command();", ...added, "program.parse();"];
  }

  say(stream) {
    return stream ? `${stream}.write("A line\\n")` : 'console.log("A line")';
  }

  env(name) {
    return `process.env[${name}]`;
  }

  requested(name) {
    return `request.${name}`;
  }

  equals(left, right) {
    return `${left} === ${right}`;
  }

  table(pairs) {
    return `new Map(${this.list(pairs.map((pair) => this.list(pair)))})`;
  }
}
