// Prints the ratios in docs/performance.md. Usage: node tests/bench/run.js [rounds]
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { generateServer } from "./generate.js";

const MODULES = 500;
const ROUNDS = Number(process.argv[2] ?? 11);
const LARGE_ROUNDS = 3;
const repository = path.resolve(import.meta.dirname, "../..");
const inRepository = (file) => path.join(repository, file);
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "mcp-stdio-bench-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

/** As in the README, the plugin is imported before the parser. */
function writeConfig(root, name, head, rest) {
  const text = `${head}\nimport parser from "${import.meta.resolve("@typescript-eslint/parser")}";
export default [{ files: ["**/*.ts"], languageOptions: { parser } }, ${rest}];`;
  fs.writeFileSync(path.join(root, `${name}.config.js`), text);
}

function createServer(modules) {
  const root = path.join(scratch, String(modules));
  const plugin = `import plugin from "${import.meta.resolve("eslint-plugin-mcp-stdio")}";`;
  generateServer(root, modules);
  writeConfig(root, "baseline", "", '{ rules: { "no-console": ["error", { allow: ["error"] }] } }');
  writeConfig(root, "plugin", plugin, "...plugin.configs.recommended");
  writeConfig(root, "every", plugin, '...["recommended", "java", "python"].flatMap((name) => plugin.configs[name])');
  fs.writeFileSync(
    path.join(root, ".oxlintrc.json"),
    JSON.stringify({ categories: { correctness: "off" }, rules: { "no-console": ["error", { allow: ["error"] }] } }),
  );
  return { root, leaks: modules / 10 };
}

/** Runs a linter, and fails unless it found exactly the planted leaks. */
function measure({ root, leaks }, args) {
  const start = performance.now();
  const { output } = spawnSync(
    process.execPath,
    ["-r", inRepository("tests/bench/peak.cjs"), ...args, "--format", "json"],
    {
      cwd: root,
      encoding: "utf8",
      stdio: ["ignore", "pipe", "pipe", "pipe"],
      maxBuffer: 2 ** 30,
    },
  );
  const seconds = (performance.now() - start) / 1000;
  const report = JSON.parse(output[1] || JSON.stringify(output[2]));
  const found = report.diagnostics?.length ?? report.flatMap?.(({ messages }) => messages).length;
  if (found !== leaks) throw new Error(`${args.join(" ")} found ${found} of ${leaks} leaks. ${output[2]}`);
  return { seconds, megabytes: Number(output[3]) / 1024 };
}

const [small, large] = [createServer(MODULES), createServer(10 * MODULES)];
const eslint = (config) => [inRepository("node_modules/eslint/bin/eslint.js"), "-c", `${config}.config.js`, "src"];
const check = [inRepository("dist/src/cli/main.js"), "check"];
const RUNS = {
  baseline: [small, eslint("baseline")],
  plugin: [small, eslint("plugin")],
  every: [small, eslint("every")],
  check: [small, check],
  oxlint: [small, [inRepository("tests/hosts/node_modules/oxlint/bin/oxlint"), "src"]],
  largePlugin: [large, eslint("plugin"), LARGE_ROUNDS],
  largeCheck: [large, check, LARGE_ROUNDS],
};

// Rounds are interleaved, so that a busy moment of the machine falls on every program alike.
const samples = Object.fromEntries(Object.keys(RUNS).map((name) => [name, []]));
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, [server, args, rounds = ROUNDS]] of Object.entries(RUNS))
    if (round < rounds) samples[name].push(measure(server, args));
}
const sorted = (values) => values.toSorted((a, b) => a - b);
const median = (values) => sorted(values)[values.length >> 1];
const row = (label, ratio, detail) => console.log(`${label.padEnd(58)}${ratio.toFixed(2).padStart(6)}x   ${detail}`);

/** Each run is held against the one of its own round. */
function compare(label, name, base, key = "seconds") {
  const [values, bases] = [name, base].map((run) => samples[run].map((sample) => sample[key]));
  const ratios = sorted(values.map((value, round) => value / bases[round]));
  const spread = `rounds from ${ratios[0].toFixed(2)} to ${ratios.at(-1).toFixed(2)}`;
  row(label, median(ratios), `${median(values).toFixed(2)} / ${median(bases).toFixed(2)} ${key}, ${spread}`);
}

console.log(`Node ${process.version}, ${os.availableParallelism()} cores, ${MODULES} modules, median of ${ROUNDS}\n`);
compare("ESLint with recommended", "plugin", "baseline");
compare("  its peak memory", "plugin", "baseline", "megabytes");
compare("  with java and python too, against recommended alone", "every", "plugin");
compare("mcp-stdio check", "check", "baseline");
compare("oxlint's no-console", "oxlint", "baseline");
compare("Ten times the files, ESLint with recommended", "largePlugin", "plugin");
compare("Ten times the files, mcp-stdio check", "largeCheck", "check");

const relint = spawnSync(
  process.execPath,
  [inRepository("tests/bench/relint.js"), "plugin.config.js", "baseline.config.js"],
  {
    cwd: small.root,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  },
);
for (const [name, [plugin, baseline]] of Object.entries(JSON.parse(relint.stdout)))
  row(
    `One file again in a warm process, ${name}`,
    plugin / baseline,
    `${plugin.toFixed(2)} / ${baseline.toFixed(2)} ms`,
  );
