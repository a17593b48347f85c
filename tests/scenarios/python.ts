import { indented, Printer } from "./form.ts";

const LIBRARIES = ["argparse", "contextlib", "io", "os", "sys"];

export class PythonPrinter extends Printer {
  comment = "#";
  end = "";
  self = "self";
  not = "not ";
  new = "";
  streams = { stdout: "sys.stdout", stderr: "sys.stderr" };

  pathOf(file) {
    return `${file}.py`;
  }

  module(code) {
    const start = this.isEntry ? ['if __name__ == "__main__":', "  main(sys.argv[1:])"] : [];
    const text = [...code, ...start].join("\n");
    return [
      ...LIBRARIES.filter((name) => new RegExp(`\\b${name}\\.`).test(text)).map((name) => `import ${name}`),
      ...(text.includes("FastMCP") ? ["from mcp.server.fastmcp import FastMCP"] : []),
      ...[...this.imports].map((name) => `from ${this.homes.get(name)} import ${name}`),
      ...code,
      ...start,
    ];
  }

  block(node) {
    const lines = super.block(node);
    return lines.length > 0 ? lines : ["  pass"];
  }

  FunctionDeclaration({ id, params, body }) {
    return [`def ${id.name}(${params.map(({ name }) => name).join(", ")}):`, ...this.block(body)];
  }

  MethodDefinition({ key, kind, value: { params, body } }) {
    const id = { name: kind === "constructor" ? "__init__" : key.name };
    return this.FunctionDeclaration({ id, params: [{ name: "self" }, ...params], body });
  }

  ClassDeclaration({ id, superClass, body }) {
    const members = body.body.filter(({ value }) => value).flatMap((each) => this.statement(each));
    const base = superClass ? `(${this.name(superClass.name)})` : "";
    return [`class ${id.name}${base}:`, ...indented(members.length > 0 ? members : ["pass"])];
  }

  PropertyDefinition({ key, value }) {
    return [`${key.name} = ${this.expression(value)}`];
  }

  VariableDeclaration({ declarations: [{ id, init }] }) {
    return [`${id.name} = ${this.expression(init)}`];
  }

  IfStatement({ test, consequent, alternate }) {
    return [
      `if ${this.expression(test)}:`,
      ...this.block(consequent),
      ...(alternate ? ["else:", ...this.block(alternate)] : []),
    ];
  }

  ForOfStatement({ left, right, body }) {
    return [`for ${left.declarations[0].id.name} in ${this.expression(right)}:`, ...this.block(body)];
  }

  serve() {
    return ['FastMCP("scenario").run()'];
  }

  tool(body) {
    return ['@FastMCP("scenario").tool()', "def handler(request):", ...body];
  }

  capture(body) {
    return ["with contextlib.redirect_stdout(io.StringIO()):", ...body];
  }

  commands(actions) {
    return [
      "parser = argparse.ArgumentParser()",
      "commands = parser.add_subparsers()",
      ...actions.map(([name, action]) => `commands.add_parser("${name}").set_defaults(action=${action})`),
      "parser.parse_args().action()",
    ];
  }

  say(stream) {
    return stream ? `${stream}.write("A line\\n")` : 'print("A line")';
  }

  env(name) {
    return `os.getenv(${name})`;
  }

  requested(name) {
    return `request.${name}`;
  }

  literal(value) {
    return typeof value === "boolean" ? (value ? "True" : "False") : super.literal(value);
  }

  equals(left, right) {
    return `${left} == ${right}`;
  }

  table(pairs) {
    return `{${pairs.map((pair) => pair.join(": ")).join(", ")}}`;
  }
}
