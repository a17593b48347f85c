import { describe, expect, test } from "vitest";
import { lacksJava } from "../polyglot/programs.ts";
import { PRESETS } from "../polyglot/support.ts";
import { applyFix, createProject, lint, writeFiles } from "../support/project.ts";
import { read } from "../support/run.ts";
import { compileAndRun, ownServer, REPLY } from "./support.ts";

async function expectMoved(files, noise) {
  const root = createProject(files);
  expect(compileAndRun(root)).toEqual({ status: 0, stdout: noise + REPLY, stderr: "" });
  expect(await lint(root, { ...PRESETS, fix: true })).toEqual([]);
  expect(compileAndRun(root)).toEqual({ status: 0, stdout: REPLY, stderr: noise });
}

describe.skipIf(lacksJava())("with a real JDK", () => {
  test("each fix moves its bytes to stderr, and the reply stays", () =>
    expectMoved(
      ownServer(
        "import static java.lang.System.out;",
        `System.out.println("plain");
out.printf("static %s%n", "import");
PrintStream alias = System.out;
alias.append("alias\\n");
new PrintWriter(System.out, true).println("wrapped");
new Error("trace") { { setStackTrace(new StackTraceElement[0]); } }.printStackTrace(System.out);`,
      ),
      "plain\nstatic import\nalias\nwrapped\nacme.Work$1: trace\n",
    ));

  test("setOut does not cover a child, and the suggestion hangs none that reads or writes much", async () => {
    const work = `PrintStream kept = System.out;
System.setOut(System.err);
new ProcessBuilder("sh", "-c", "cat; yes | head -c 200000; echo warning >&2").inheritIO().start().waitFor();
System.setOut(kept);`;
    const root = createProject(ownServer("", work));
    expect(compileAndRun(root)).toEqual({ status: 0, stdout: "y\n".repeat(100_000) + REPLY, stderr: "warning\n" });
    const [{ file, suggestions }] = await lint(root, PRESETS);
    writeFiles(root, { [file]: applyFix(read(root, file), suggestions[0].fix) });
    expect(compileAndRun(root)).toEqual({ status: 0, stdout: REPLY, stderr: "warning\n" });
    expect(await lint(root, PRESETS)).toEqual([]);
  });
});
