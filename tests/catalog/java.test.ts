/** Compiles and runs each of Java's fixtures, and holds the rules to what it did. */
import { describe, expect, test } from "vitest";
import { compileAndRun, REPLY } from "../java/support.ts";
import { lacksJava } from "../polyglot/programs.ts";
import { createProject, lint } from "../support/project.ts";
import { JAVA_FIXTURES } from "./fixtures/java.ts";
import { applyRemedies } from "./sandbox.ts";

const OPTIONS = { presets: ["java"] };

describe.for(JAVA_FIXTURES.map((fixture) => [fixture.library, fixture.leak, fixture]))("%s: %s", ([, , fixture]) => {
  const { leaks, clean = [], cured, jars } = fixture;
  const noiseOf = (root) => {
    const { status, stdout, stderr } = compileAndRun(root, jars);
    expect(status, stderr).toBe(0);
    return { stdout: stdout.replace(REPLY, ""), stderr };
  };

  test.skipIf(jars && lacksJava(jars)).for([...leaks, ...clean])("project %#", async (files) => {
    const root = createProject(files);
    if (jars) expect(noiseOf(root).stdout !== "", "it reaches stdout").toBe(leaks.includes(files));
    expect((await lint(root, OPTIONS)).length > 0, "it is reported").toBe(leaks.includes(files));
    if (clean.includes(files)) return;

    const applied = await applyRemedies(root, OPTIONS);
    if (!jars && applied.length === 0) return;
    const mended = applied.length > 0 ? root : createProject(cured);
    expect(await lint(mended, OPTIONS)).toEqual([]);
    if (jars) expect(noiseOf(mended)).toEqual({ stdout: "", stderr: expect.stringContaining("hello") });
  });
});
