import { source } from "../go/support.ts";
import { BracePrinter, indented } from "./form.ts";

const TYPES = { boolean: "bool", Stream: "io.Writer", Action: "func()" };

/** All files are in one package. A class is a struct with a function that makes it, and embeds its base. */
export class GoPrinter extends BracePrinter {
  end = "";
  new = "new";
  streams = { stdout: "os.Stdout", stderr: "os.Stderr", args: "os.Args[1:]" };

  print(sources) {
    return { "go.mod": "module example.com/notes\n", ...super.print(sources) };
  }

  pathOf(file) {
    return `${file}.go`;
  }

  module(code) {
    return [source(code.join("\n"))];
  }

  FunctionDeclaration(node) {
    return this.#function(node.id.name, node.id.name === "main" ? { ...node, params: [] } : node);
  }

  ClassDeclaration({ id: { name }, superClass, body: { body } }) {
    const fields = body.filter(({ type }) => type === "PropertyDefinition");
    const methods = body.filter(({ kind }) => kind === "method");
    const maker = body.find(({ kind }) => kind === "constructor")?.value;
    const defaults = fields.flatMap(({ key, value }) => (value ? `${key.name}: ${this.expression(value)}` : []));
    return [
      `type ${name} struct {`,
      ...indented(superClass ? [superClass.name] : []),
      ...indented(fields.map(({ key, typeAnnotation }) => `${key.name} ${typeOf(typeAnnotation)}`)),
      "}",
      `func new${name}(${parametersOf(maker?.params ?? [])}) *${name} {`,
      `  this := &${name}{${defaults.join(", ")}}`,
      ...(maker ? this.block(maker.body) : []),
      "  return this",
      "}",
      ...methods.flatMap(({ key, value }) => this.#function(`(this *${name}) ${key.name}`, value)),
    ];
  }

  #function(head, { params, returnType, body }) {
    return [
      `func ${head}(${parametersOf(params)}) ${returnType ? typeOf(returnType) : ""} {`,
      ...this.block(body),
      "}",
    ];
  }

  VariableDeclaration({ declarations: [{ id, init }] }) {
    return [`var ${id.name} = ${this.expression(init)}`];
  }

  ForOfStatement({ left, right, body }) {
    return [`for _, ${left.declarations[0].id.name} := range ${this.expression(right)} {`, ...this.block(body), "}"];
  }

  expression(node) {
    const isLookUp = node.type === "CallExpression" && node.callee.property?.name === "get";
    return isLookUp
      ? `${this.expression(node.callee.object)}[${this.expression(node.arguments[0])}]`
      : super.expression(node);
  }

  serve() {
    return ["server.ServeStdio(nil)"];
  }

  tool(body) {
    return ["tools.AddTool(tool, func(request Request) {", ...body, "})"];
  }

  capture(body) {
    const redirect = ["out := os.Stdout", "_, os.Stdout, _ = os.Pipe()", "defer func() { os.Stdout = out }()"];
    return ["func() {", ...indented(redirect), ...body, "}()"];
  }

  commands(actions) {
    const commands = actions.map(
      ([name, action]) =>
        `root.AddCommand(&cobra.Command{Use: "${name}", Run: func(*cobra.Command, []string) { ${action}() }})`,
    );
    return ["root := &cobra.Command{}", ...commands, "root.Execute()"];
  }

  say(stream) {
    return stream ? `fmt.Fprintln(${stream}, "A line")` : 'fmt.Println("A line")';
  }

  env(name) {
    return `os.Getenv(${name})`;
  }

  requested(name) {
    return `request.${name}`;
  }

  equals(left, right) {
    return `${left} == ${right}`;
  }

  list(items) {
    return `[]any{${items.join(", ")}}`;
  }

  table(pairs) {
    return `map[string]any{${pairs.map((pair) => pair.join(": ")).join(", ")}}`;
  }
}

function parametersOf(parameters) {
  return parameters.map(({ name, typeAnnotation }) => `${name} ${typeOf(typeAnnotation)}`).join(", ");
}

function typeOf({ typeAnnotation: type }) {
  const name = type.typeName?.name ?? /^TS(\w+)Keyword$/.exec(type.type)[1].toLowerCase();
  return TYPES[name] ?? (type.typeName ? `*${name}` : name);
}
