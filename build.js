// Builds the package, also when it is installed from git.
import { execSync } from "node:child_process";
import fs from "node:fs";
import { isBuiltin } from "node:module";
import path from "node:path";
import { gzipSync } from "node:zlib";

const run = (command) => execSync(command, { stdio: ["ignore", 2, 2] });

// pre-commit installs the package globally, and so without its build tools.
if (!fs.existsSync("node_modules/typescript")) run("npm ci --global=false --ignore-scripts --include=dev");
(await import("./tools/compile.js")).compile();

// Programs start sooner from a few files than from hundreds, and sooner still as CommonJS, which the threads can be.
const [out, chunks] = ["dist/src", "dist/src/chunks"];
// These would add 7 MB to an install, nearly all of it in files that never run.
const BUNDLED = /^(?:markdown-it|web-tree-sitter)$/;
const { build } = await import("rolldown");
fs.rmSync(chunks, { recursive: true, force: true });
await bundle(["cli/check-thread", "worker/worker", "worker/supervisor"], "cjs", "cjs", [
  "worker/optimiser",
  "worker/handlers",
  "languages/javascript/load",
  "cli/check-project",
]);
await bundle(["index"], "esm", "js", ["presets/index"]);
await bundle(["cli/main"], "esm", "js", ["cli/check"]);

/** Each of the `cores` is one chunk with all that it imports, which would else be cut up by who else imports it. */
function bundle(entries, format, extension, cores = []) {
  const prefix = path.basename(entries[0]);
  return build({
    input: Object.fromEntries(entries.map((name) => [name, `${out}/${name}.js`])),
    platform: "node",
    external: (specifier, importer) =>
      importer !== undefined &&
      !specifier.startsWith(".") &&
      !path.isAbsolute(specifier) &&
      !isBundled(specifier, importer),
    // tree-sitter has an `eval` for grammars that embed JavaScript. Ours do not.
    checks: { eval: false },
    preserveEntrySignatures: "strict",
    plugins: [splitAtRequire(), copyLicences()],
    output: {
      dir: out,
      format,
      strict: true,
      // V8 checks at each use that a `const` has been set.
      topLevelVar: true,
      dynamicImportInCjs: false,
      comments: { legal: true, annotation: false, jsdoc: false },
      codeSplitting: {
        groups: cores.map((core) => ({
          name: path.basename(core.replace(/\/(?:index|load)$/, "")),
          test: (id) => id === path.resolve(out, `${core}.js`),
        })),
      },
      entryFileNames: `[name].${extension}`,
      chunkFileNames: `chunks/${prefix}-[name].${extension}`,
    },
  });
}

function isBundled(specifier, importer) {
  return BUNDLED.test(specifier) || (packageOf(importer) !== undefined && !isBuiltin(specifier));
}

function packageOf(file) {
  return /^node_modules[\\/]([^\\/]+)/.exec(path.relative(".", file))?.[1];
}

function copyLicences() {
  return {
    name: "copy-licences",
    writeBundle() {
      for (const name of new Set([...this.getModuleIds()].flatMap((id) => packageOf(id) ?? []))) {
        const licence = fs.readdirSync(`node_modules/${name}`).find((file) => /^licen[cs]e/i.test(file));
        fs.copyFileSync(`node_modules/${name}/${licence}`, `${chunks}/${name}.LICENSE`);
      }
    },
  };
}

/** Rules cannot wait for `import()`, so they load what few projects need with `require`. Each such module is a chunk. */
function splitAtRequire() {
  return {
    name: "split-at-require",
    transform(code, id) {
      return code.replace(/(?<=\brequire\(")\.[^"]*\.js(?="\))/g, (specifier) => {
        const chunk = { type: "chunk", id: path.resolve(id, "..", specifier), preserveSignature: "strict" };
        return `chunk:${this.emitFile(chunk)}`;
      });
    },
    renderChunk(code, { fileName }) {
      return code.replace(/(?<=")chunk:([^"]+)/g, (_, reference) => {
        return `./${path.posix.relative(path.posix.dirname(fileName), this.getFileName(reference))}`;
      });
    },
  };
}

fs.copyFileSync("src/probe/sitecustomize.py", `${out}/probe/sitecustomize.py`);

fs.copyFileSync("node_modules/web-tree-sitter/web-tree-sitter.wasm", `${chunks}/web-tree-sitter.wasm`);

// Only the grammars ship, and compressed, so that users need not install the packages that hold them.
const VSCODE = "@vscode/tree-sitter-wasm";
const GRAMMARS = [
  ...["go", "java", "python", "rust"].map((name) => [name, VSCODE, `wasm/tree-sitter-${name}.wasm`]),
  ["csharp", "tree-sitter-c-sharp", "tree-sitter-c_sharp.wasm"],
  ["kotlin", "@tree-sitter-grammars/tree-sitter-kotlin", "tree-sitter-kotlin.wasm"],
];
for (const [name, from, file] of GRAMMARS) {
  fs.copyFileSync(`node_modules/${from}/LICENSE`, `${chunks}/${path.basename(from)}.LICENSE`);
  fs.writeFileSync(`${chunks}/tree-sitter-${name}.wasm.gz`, gzipSync(fs.readFileSync(`node_modules/${from}/${file}`)));
}
