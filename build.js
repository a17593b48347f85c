// Builds the package, also when it is installed from git.
import { execSync } from "node:child_process";
import fs from "node:fs";

const run = (command) => execSync(command, { stdio: ["ignore", 2, 2] });

// pre-commit installs the package globally, and so without its build tools.
if (!fs.existsSync("node_modules/typescript")) run("npm ci --global=false --ignore-scripts --include=dev");
run("node node_modules/typescript/bin/tsc");

// Only these two grammars ship, so that users need not install the 22 MB package that holds them.
const [from, to] = ["node_modules/@vscode/tree-sitter-wasm", "dist/src/languages/tree-sitter"];
fs.copyFileSync(`${from}/LICENSE`, `${to}/LICENSE`);
for (const name of ["java", "python"])
  fs.copyFileSync(`${from}/wasm/tree-sitter-${name}.wasm`, `${to}/tree-sitter-${name}.wasm`);
