import { BracePrinter, indented } from "./form.ts";

const TYPES = { boolean: "bool", string: "&str", Stream: "impl Write", Action: "fn()" };

/** A file is a module. A class that others extend is a trait, and the flags of a static are atomic. */
export class RustPrinter extends BracePrinter {
  streams = { stdout: "std::io::stdout()", stderr: "std::io::stderr()" };
  self = "self";
  #sources = "";
  /** The fields of each trait, which the structs that implement it hold. */
  #fields = new Map();
  #isInTrait = false;

  print(sources) {
    this.#sources = Object.values(sources).join("\n");
    return { ...super.print(sources), "Cargo.toml": '[package]\nname = "notes"\n' };
  }

  pathOf(file) {
    return this.isEntry ? "src/main.rs" : `src/${file}.rs`;
  }

  module(code) {
    const entry = this.homes.get("main");
    const modules = this.isEntry ? [...new Set(this.homes.values())].filter((file) => file !== entry) : [];
    const pathOf = (name) => (this.homes.get(name) === entry ? "" : `${this.homes.get(name)}::`) + this.#spelt(name);
    return [
      "use std::{collections::HashMap, io::Write, os::fd::AsRawFd, sync::{atomic::*, LazyLock}};",
      ...modules.map((file) => `mod ${file};`),
      ...[...this.imports].map((name) => `use crate::${pathOf(name)};`),
      ...code,
    ];
  }

  name(name) {
    return this.#spelt(super.name(name));
  }

  #spelt(name) {
    const isStatic = this.homes.has(name) && !this.functions.has(name) && /^[a-z]/.test(name);
    return isStatic ? name.toUpperCase() : name.replace(/^use$/, "r#use");
  }

  expression(node) {
    const { type, object, left, callee } = node;
    if (type === "NewExpression" && callee.name !== "Map")
      return `${this.name(callee.name)}::new(${node.arguments.map((each) => this.expression(each)).join(", ")})`;
    if (type === "AssignmentExpression" && this.homes.has(left.object?.name))
      return `${super.expression(left)}.store(${this.expression(node.right)}, Ordering::SeqCst)`;
    if (type === "CallExpression" && callee.property?.name === "get") return `${super.expression(node)}.unwrap()`;
    if (type !== "MemberExpression") return super.expression(node);
    if (this.homes.has(object.name)) return `${super.expression(node)}.load(Ordering::SeqCst)`;
    return `${super.expression(node)}${this.#isInTrait && object.type === "ThisExpression" ? "()" : ""}`;
  }

  FunctionDeclaration(node) {
    if (node.id.name !== "main") return this.#function(`pub fn ${this.name(node.id.name)}`, node);
    const args = "  let args: Vec<String> = std::env::args().skip(1).collect();";
    return ["fn main() {", args, ...this.block(node.body), "}"];
  }

  MethodDefinition({ key, value }) {
    return this.#function(`fn ${key.name}`, value, "&self");
  }

  #function(head, { params, returnType, body }, ...self) {
    const result = returnType ? ` -> ${this.#typeOf(returnType)}` : "";
    return [`${head}(${[...self, ...this.#declared(params)].join(", ")})${result} {`, ...this.block(body), "}"];
  }

  ClassDeclaration({ id: { name }, superClass, body: { body } }) {
    const own = body.filter(({ type }) => type === "PropertyDefinition");
    const getterOf = ({ key, typeAnnotation }) => `fn ${key.name}(&self) -> &${this.#typeOf(typeAnnotation)}`;
    this.#isInTrait = this.#isTrait(name);
    const methods = body.filter(({ kind }) => kind === "method").flatMap((each) => this.statement(each));
    this.#isInTrait = false;
    if (this.#isTrait(name)) {
      this.#fields.set(name, own);
      return [`pub trait ${name} {`, ...indented([...own.map((each) => `${getterOf(each)};`), ...methods]), "}"];
    }

    const inherited = this.#fields.get(superClass?.name) ?? [];
    const getters = inherited.map((each) => `${getterOf(each)} { &self.${each.key.name} }`);
    return [
      ...this.#struct(name, [...inherited, ...own], body.find(({ kind }) => kind === "constructor")?.value.params),
      `impl ${superClass ? `${this.name(superClass.name)} for ` : ""}${name} {`,
      ...indented([...getters, ...methods]),
      "}",
    ];
  }

  /** A constructor's parameters have the names of the fields that they set. */
  #struct(name, fields, parameters = []) {
    const isStatic = new RegExp(`^const \\w+: ${name}\\b`, "m").test(this.#sources);
    const typeOf = ({ typeAnnotation }) => (isStatic ? "AtomicBool" : this.#typeOf(typeAnnotation));
    const valueOf = ({ key, value }) => {
      if (parameters.some((each) => each.name === key.name)) return key.name;
      const initial = value ? this.expression(value) : "Default::default()";
      return `${key.name}: ${isStatic ? `AtomicBool::new(${initial})` : initial}`;
    };
    const made = `Self { ${fields.map(valueOf).join(", ")} }`;
    return [
      `pub struct ${name} { ${fields.map((each) => `pub ${each.key.name}: ${typeOf(each)}`).join(", ")} }`,
      `impl ${name} { pub fn new(${this.#declared(parameters).join(", ")}) -> Self { ${made} } }`,
    ];
  }

  VariableDeclaration({ declarations: [{ id, init }] }) {
    const value = this.expression(init);
    if (!this.homes.has(id.name)) return [`let mut ${id.name} = ${value};`];
    const type = this.#typeOf(id.typeAnnotation);
    return init.type === "Literal"
      ? [`pub const ${id.name}: ${type} = ${value};`]
      : [`pub static ${this.name(id.name)}: LazyLock<${type}> = LazyLock::new(|| ${value});`];
  }

  IfStatement(node) {
    const [head, ...rest] = super.IfStatement(node);
    return [head.replace(/^if \((.*)\) \{$/, "if $1 {"), ...rest];
  }

  ForOfStatement({ left, right, body }) {
    return [`for ${left.declarations[0].id.name} in ${this.expression(right)} {`, ...this.block(body), "}"];
  }

  #declared(parameters) {
    return parameters.map(({ name, typeAnnotation }) => `${name}: ${this.#typeOf(typeAnnotation)}`);
  }

  #isTrait(name) {
    return this.#sources.includes(`extends ${name} `);
  }

  #typeOf({ typeAnnotation: type }) {
    const name = type.typeName?.name ?? /^TS(\w+)Keyword$/.exec(type.type)[1].toLowerCase();
    return TYPES[name] ?? (this.#isTrait(name) ? `Box<dyn ${this.name(name)}>` : this.name(name));
  }

  serve() {
    return ["rmcp::serve_server(router(), rmcp::transport::stdio());"];
  }

  tool(body) {
    return ["rmcp::handler::server::tool::ToolRoute::new(work_tool(), move |request| {", ...body, "});"];
  }

  capture(body) {
    const file = 'std::fs::File::create("output").unwrap()';
    const redirect = ["let saved = libc::dup(1);", `let file = ${file};`, "libc::dup2(file.as_raw_fd(), 1);"];
    return ["unsafe {", ...indented(redirect), ...body, "  libc::dup2(saved, 1);", "}"];
  }

  commands(actions) {
    const variantOf = (name) => name[0].toUpperCase() + name.slice(1);
    return [
      "#[derive(clap::Parser)]",
      `enum Cli { ${actions.map(([name]) => variantOf(name)).join(", ")} }`,
      "match Cli::parse() {",
      ...indented(actions.map(([name, action]) => `Cli::${variantOf(name)} => ${action}(),`)),
      "}",
    ];
  }

  say(stream) {
    return stream ? `writeln!(${stream}, "A line")` : 'println!("A line")';
  }

  env(name) {
    return `std::env::var(${name}).unwrap_or_default()`;
  }

  requested(name) {
    return `request.${name}`;
  }

  equals(left, right) {
    return `${left} == ${right}`;
  }

  table(pairs) {
    return `HashMap::from([${pairs.map((pair) => `(${pair.join(", ")})`).join(", ")}])`;
  }
}
