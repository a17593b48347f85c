/** Runs generated wrappers before and after `--fix`. Only the choice between stdout and stderr may change. */
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { configOf } from "../launch/support.ts";
import { isMissing } from "../support/programs.ts";
import { createESLint, createProject, writeFiles } from "../support/project.ts";
import { read, run } from "../support/run.ts";

const FUNCTIONS = `say() { echo 7; }
outer() { say; }
retry() { "$@"; }
both() { { echo 8 >&2; } 2>&1; }
mixed() { prepare 2>&1; }`;

const PRINTS = ["echo 1", "printf '%s\\n' 2", "say", "outer", "retry say", "mixed", "both", "prepare 2>&1"];

/** Ways of using a command. `keep` saves a value, so that a change in it shows. */
const USES = [
  (command) => command,
  (command) => `true && ${command} # note`,
  (command) => `${command} >>file.log`,
  (command) => `${command} >&1`,
  (command) => `${command} 2>/dev/null`,
  (command) => `{ ${command}; } 2>>errors.log`,
  (command) => `(${command}) 2>&-`,
  (command) => `${command} | tee -a tee.log`,
  (command) => `${command} > >(tee -a tee.log); wait $!`,
  (command) => `for step in a b; do ${command}; done`,
  (command) => `keep "$(${command})"`,
  (command) => `keep "\`${command}\`"`,
  (command) => `keep $(( $(${command}) + 1 ))`,
  (command) => `keep "$(cat <(${command}))"`,
  (command) => `name=${command.split(" ")[0]}; keep "$($name 3)"`,
  (command) => `eval "${command} >>file.log"`,
  (command) => `exec 4>&1 >>file.log; ${command}; exec >&4`,
];

const lines = fc.array(
  fc.tuple(fc.constantFrom(...USES), fc.constantFrom(...PRINTS)).map(([use, command]) => use(command)),
  { minLength: 2, maxLength: 6 },
);

const PROGRAMS = {
  "bin/notes": "#!/bin/sh\necho reply\n",
  "bin/prepare": "#!/bin/sh\necho 9 >&2\n",
  "bin/keep": '#!/bin/sh\necho "$1" >>values.log\n',
};

function outcomeOf(root, script) {
  const cwd = fs.mkdtempSync(path.join(root, "run-"));
  const PATH = path.join(root, "bin") + path.delimiter + process.env.PATH;
  const { status, stdout, stderr } = run(cwd, "bash", ["-c", script], { PATH });
  return {
    status,
    replies: /^reply$/m.test(stdout),
    printed: (stdout + stderr).split("\n").sort(),
    files: fs.readdirSync(cwd).map((file) => [file, read(cwd, file)]),
    notes: script.match(/# note/g),
  };
}

test.skipIf(isMissing("bash"))("a fixed wrapper prints the same lines, and keeps its values and files", async () => {
  const root = createProject(configOf("./run.sh"));
  writeFiles(root, PROGRAMS);
  for (const file of Object.keys(PROGRAMS)) fs.chmodSync(path.join(root, file), 0o755);
  const eslint = createESLint(root, { presets: ["launch"], fix: true });
  let fixes = 0;
  const property = fc.asyncProperty(lines, async (body) => {
    const script = [FUNCTIONS, ...body, "exec notes\n"].join("\n");
    const [{ output }] = await eslint.lintText(script, { filePath: "run.sh" });
    if (output === undefined) return;
    fixes++;
    expect(outcomeOf(root, output), output).toEqual(outcomeOf(root, script));
  });
  await fc.assert(property, { numRuns: 120, seed: 1 });
  expect(fixes).toBeGreaterThan(40);
});
