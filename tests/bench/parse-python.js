// Reads and parses the Python files named in a list, and does nothing else: the floor for a check of them.
import fs from "node:fs";
import { Language, Parser } from "web-tree-sitter";

await Parser.init();
const grammar = new URL("../../node_modules/@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm", import.meta.url);
const parser = new Parser().setLanguage(await Language.load(fs.readFileSync(grammar)));
for (const file of JSON.parse(fs.readFileSync(process.argv[2], "utf8")))
  parser.parse(fs.readFileSync(file, "utf8")).delete();
console.log("[]");
