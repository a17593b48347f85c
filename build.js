// Builds the package, also when it is installed from git.
import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const run = (command) => execSync(command, { stdio: ["ignore", 2, 2] });

// pre-commit installs the package globally, and so without its build tools.
if (!fs.existsSync("node_modules/typescript")) run("npm ci --global=false --ignore-scripts --include=dev");
run("node node_modules/typescript/bin/tsc");

// ESLint waits for the engine's thread, which starts sooner from a few files than from ninety.
const [engine, chunks] = ["dist/src/worker", "dist/src/worker/chunks"];
const { build } = await import("rolldown");
fs.rmSync(chunks, { recursive: true, force: true });
await build({
  input: `${engine}/worker.js`,
  platform: "node",
  external: (specifier, importer) =>
    importer !== undefined && !specifier.startsWith(".") && !path.isAbsolute(specifier),
  output: { dir: engine, chunkFileNames: "chunks/[name].js" },
});

// Only these two grammars ship, so that users need not install the 22 MB package that holds them.
const from = "node_modules/@vscode/tree-sitter-wasm";
fs.copyFileSync(`${from}/LICENSE`, `${chunks}/tree-sitter.LICENSE`);
for (const name of ["java", "python"])
  fs.copyFileSync(`${from}/wasm/tree-sitter-${name}.wasm`, `${chunks}/tree-sitter-${name}.wasm`);
