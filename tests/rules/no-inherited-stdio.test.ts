import { testRule } from "../support/rule-tester.ts";

const withImport = (code) => code && `import { exec, execSync, fork, spawn } from "node:child_process"; ${code}`;

/** The fix and the suggestion differ only in where the output goes, which `OUT` stands for. */
const fixed = (code, output) => [code, output.replaceAll("OUT", "2"), output.replaceAll("OUT", '"pipe"')];
const suggested = (code, output) => [code, null, ...fixed(code, output).slice(1)];

testRule("no-inherited-stdio", {
  valid: [
    'spawn("git"); spawn("git", ["status"], { stdio: "pipe" }); spawn("git", options);',
    'spawn("git", { stdio: ["ignore", 2, "inherit"] });',
    'exec("git status", { stdio: "inherit" });',
    'fork("job.js", { silent: true }); fork("job.js", [], { stdio: ["ignore", 2, 2, "ipc"] });',
    'const options = { stdio: "inherit" }; options.stdio = "pipe"; spawn("git", options);',
    'spawn("git", { stdio: "inherit", ...overrides.all, stdio: "ignore" });',
    'spawn("git", { stdio: transport === "stdio" ? "ignore" : "inherit" });',
    '((spawn) => spawn("git", { stdio: "inherit" }))(fake);',
  ].map(withImport),
  invalid: [
    fixed('spawn("git", args, { stdio: "inherit" });', 'spawn("git", args, { stdio: ["ignore", OUT, OUT] });'),
    fixed('execSync("make", { cwd, stdio: "inherit" });', 'execSync("make", { cwd, stdio: ["ignore", OUT, OUT] });'),
    fixed(
      'spawn("git", { stdio: ["pipe", "inherit", "inherit"] });',
      'spawn("git", { stdio: ["pipe", OUT, "inherit"] });',
    ),
    fixed('spawn("git", { stdio: [0, "pipe", process.stdout] });', 'spawn("git", { stdio: ["ignore", "pipe", OUT] });'),
    fixed('spawn("git", { stdio: ["ignore", 1, 1, "ipc"] });', 'spawn("git", { stdio: ["ignore", OUT, OUT, "ipc"] });'),
    fixed(
      'spawn("git", { stdio: loud ? "inherit" : "ignore" });',
      'spawn("git", { stdio: loud ? ["ignore", OUT, OUT] : "ignore" });',
    ),
    fixed(
      'export const options = { stdio: "inherit" }; spawn("git", options);',
      'export const options = { stdio: "inherit" }; spawn("git", { ...options, stdio: ["ignore", OUT, OUT] });',
    ),
    fixed(
      'server.tool("run", () => fork("job.js"));',
      'server.tool("run", () => fork("job.js", { stdio: ["ignore", OUT, OUT, "ipc"] }));',
    ),
    // The property's type may not take a list.
    ['const options = {}; if (loud) options.stdio = "inherit"; spawn("git", options);', null],
    // At startup this could be a launcher that starts the real server.
    suggested('spawn(program, { stdio: "inherit" });', 'spawn(program, { stdio: ["ignore", OUT, OUT] });'),
  ].map((texts) => texts.map(withImport)),
});
