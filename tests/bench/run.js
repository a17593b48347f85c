// Prints the figures in docs/performance.md.
// Usage: node tests/bench/run.js [--rounds N] [--only SUITE]... [FOLDER]...
// With folders, it measures those instead of the generated projects. It changes nothing in them.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { Disk } from "../../dist/src/workspace/disk.js";
import { listFiles } from "../../dist/src/workspace/listing.js";
import { generateMonorepo, generatePythonServer, generateServer } from "./generate.js";
import { compare, median, printRow, sample } from "./measure.js";

const { values: options, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string", default: "11" }, only: { type: "string", multiple: true } },
});
const MODULES = 500;
const ROUNDS = Number(options.rounds);
const LONG_ROUNDS = Math.min(ROUNDS, 3);

const inRepository = (file) => path.resolve(import.meta.dirname, "../..", file);
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "mcp-stdio-bench-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

function writeScratch(name, text) {
  fs.writeFileSync(path.join(scratch, name), text);
  return path.join(scratch, name);
}

/** As in the README, the plugin is imported before the parser. */
function writeConfig(name, head, rest) {
  const text = `${head}\nimport parser from "${import.meta.resolve("@typescript-eslint/parser")}";
export default [{ ignores: ["**/{dist,build}"] }, { files: ["**/*.{ts,mts,cts,tsx,jsx}"], languageOptions: { parser } }, ${rest}];`;
  return writeScratch(`${name}.config.mjs`, text);
}

const NO_CONSOLE = { "no-console": ["error", { allow: ["error"] }] };
const PLUGIN = `import plugin from "${import.meta.resolve("eslint-plugin-mcp-stdio")}";`;
const CONFIGS = {
  baseline: writeConfig("baseline", "", JSON.stringify({ rules: NO_CONSOLE })),
  plugin: writeConfig("plugin", PLUGIN, "...plugin.configs.recommended"),
  every: writeConfig(
    "every",
    PLUGIN,
    '...["recommended", "java", "python", "rust", "go", "csharp", "kotlin"].flatMap((name) => plugin.configs[name])',
  ),
  oxlint: writeScratch("oxlintrc.json", JSON.stringify({ categories: { correctness: "off" }, rules: NO_CONSOLE })),
};

const eslint = (config) => [inRepository("node_modules/eslint/bin/eslint.js"), "-c", CONFIGS[config]];
const OXLINT = [inRepository("tests/hosts/node_modules/oxlint/bin/oxlint"), "-c", CONFIGS.oxlint];
const CHECK = [inRepository("dist/src/cli/main.js"), "check"];

function createServer(modules) {
  const root = path.join(scratch, String(modules));
  generateServer(root, modules);
  return { root, leaks: modules / 10 };
}

/** The plugin, the command and oxlint against the baseline. */
function compareHosts(name, project, rounds, more = {}) {
  const runs = { baseline: eslint("baseline"), plugin: eslint("plugin"), check: CHECK, oxlint: OXLINT, ...more };
  const samples = sample(rounds, Object.fromEntries(Object.entries(runs).map(([run, args]) => [run, [project, args]])));
  compare(`${name}: mcp-stdio check`, samples.check, samples.baseline);
  compare(`${name}: oxlint's no-console`, samples.oxlint, samples.baseline);
  compare(`${name}: ESLint with recommended`, samples.plugin, samples.baseline);
  compare("  its peak memory", samples.plugin, samples.baseline, "megabytes");
  return samples;
}

const SUITES = {
  server() {
    const { every, plugin } = compareHosts(`${MODULES} modules`, createServer(MODULES), ROUNDS, {
      every: eslint("every"),
    });
    compare("  with the other languages too, against recommended alone", every, plugin);
  },

  small: () => compareHosts("10 modules", createServer(10), ROUNDS),

  growth() {
    const [small, large] = [createServer(MODULES), createServer(10 * MODULES)];
    for (const [name, args] of Object.entries({
      "ESLint with recommended": eslint("plugin"),
      "mcp-stdio check": CHECK,
    })) {
      const samples = sample(LONG_ROUNDS, { small: [small, args], large: [large, args] });
      compare(`Ten times the files: ${name}`, samples.large, samples.small);
    }
  },

  edits() {
    const { stdout } = spawnSync(
      process.execPath,
      [inRepository("tests/bench/relint.js"), CONFIGS.plugin, CONFIGS.baseline],
      {
        cwd: createServer(MODULES).root,
        encoding: "utf8",
        stdio: ["ignore", "pipe", "inherit"],
      },
    );
    for (const [name, [plugin, baseline]] of Object.entries(JSON.parse(stdout)))
      printRow(
        `One file again in a warm process, ${name}`,
        `${(plugin / baseline).toFixed(2)}x`,
        `${plugin.toFixed(2)} / ${baseline.toFixed(2)} ms`,
      );
  },

  fix() {
    const root = path.join(scratch, "python");
    const reset = () => generatePythonServer(root, MODULES);
    const { check, fix } = sample(ROUNDS, {
      check: [{ root, reset, leaks: 2 * MODULES }, CHECK],
      fix: [{ root, reset, leaks: 0 }, [...CHECK, "--fix"]],
    });
    compare(`${MODULES} Python files: check --fix against check`, fix, check);
  },

  monorepo() {
    const root = path.join(scratch, "monorepo");
    generateMonorepo(root, 300, 3000);
    const { check } = sample(LONG_ROUNDS, { check: [{ root, leaks: 300 }, CHECK] });
    const [megabytes, seconds] = ["megabytes", "seconds"].map((key) => median(check.map((each) => each[key])));
    printRow(
      "300 servers that share 3,000 modules: check's peak memory",
      `${megabytes.toFixed(0)} MB`,
      `${seconds.toFixed(2)} seconds`,
    );
  },
};

/** A folder is measured as the language that most of its sources are in. */
function measureFolder(root) {
  const [name, files] = [path.basename(root).slice(0, 30), listFiles(new Disk(), root)];
  const python = files.filter((file) => file.endsWith(".py"));
  if (python.length <= files.filter((file) => /\.[cm]?[jt]sx?$/.test(file)).length)
    return compareHosts(name, { root }, LONG_ROUNDS);
  const parse = [inRepository("tests/bench/parse-python.js"), writeScratch("python.json", JSON.stringify(python))];
  const samples = sample(LONG_ROUNDS, { parse: [{ root }, parse], check: [{ root }, CHECK] });
  compare(`${name}: check against a bare parse`, samples.check, samples.parse);
}

const suites = options.only ?? (folders.length > 0 ? [] : Object.keys(SUITES));
const unknown = suites.find((name) => !Object.hasOwn(SUITES, name));
if (unknown) throw new Error(`There is no suite "${unknown}". There are ${Object.keys(SUITES).join(", ")}.`);

console.log(
  `Node ${process.version}, ${os.availableParallelism()} cores, median of ${ROUNDS}, or of ${LONG_ROUNDS} for long runs\n`,
);
for (const name of suites) SUITES[name]();
// npm runs its scripts in the package's folder.
for (const folder of folders) measureFolder(path.resolve(process.env.INIT_CWD ?? "", folder));
