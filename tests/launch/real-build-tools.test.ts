/** Holds the reports on `cargo run`, `go run`, `dotnet run` and `gradle run` to what a client reads. Each server answers one line. */
import os from "node:os";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { isMissing } from "../support/programs.ts";
import { createProject, writeFiles } from "../support/project.ts";
import { CLEAN, launch } from "./client.ts";
import { applySuggestion, configOf, lintLaunch } from "./support.ts";

const REPLY = JSON.stringify('{"serverInfo":{}}');
const GRADLE = process.env.MCP_STDIO_TEST_GRADLE ?? "gradle";

test.skipIf(isMissing("cargo"))("cargo run is quiet, even with a warning and a build script that prints", async () => {
  const RUSTUP_HOME = process.env.RUSTUP_HOME ?? path.join(os.homedir(), ".rustup");
  const root = createProject({
    ...configOf("cargo run --offline", { env: { RUSTUP_HOME } }),
    "Cargo.toml": '[package]\nname = "notes"\nversion = "0.1.0"\nedition = "2021"',
    "build.rs": 'fn main() { println!("building"); }',
    "src/main.rs": `fn main() { let unused = 1; if std::io::stdin().lines().next().is_some() { println!("{}", ${REPLY}); } }`,
  });
  expect(await lintLaunch(root)).toEqual([]);
  expect(await launch(root)).toEqual(CLEAN);
});

test.skipIf(isMissing("go", ["version"]))("go run is quiet, even when it fails", async () => {
  const program = (last) =>
    `package main\nimport "os"\nfunc main() { if n, _ := os.Stdin.Read(make([]byte, 999)); n > 0 { ${last} } }`;
  const root = createProject({
    ...configOf("go run .", { env: { GOTOOLCHAIN: "local", GOPROXY: "off" } }),
    "go.mod": "module notes\n\ngo 1.19\n",
    "main.go": program(`os.Stdout.WriteString(${REPLY} + "\\n")`),
  });
  expect(await lintLaunch(root)).toEqual([]);
  expect(await launch(root)).toEqual(CLEAN);
  writeFiles(root, { "main.go": program("missing()") });
  expect(await launch(root)).toEqual({ replied: false, stray: "" });
});

test.skipIf(isMissing("dotnet"))(
  "dotnet run is quiet after the suggestion and the fix, and keeps its profile",
  async () => {
    const env = {
      DOTNET_ROOT: process.env.DOTNET_ROOT,
      DOTNET_NOLOGO: "1",
      DOTNET_CLI_TELEMETRY_OPTOUT: "1",
      DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: "1",
      MSBUILDDISABLENODEREUSE: "1",
    };
    const root = createProject({
      ...configOf("dotnet run --project notes", { env }),
      "nuget.config": "<configuration><packageSources><clear /></packageSources></configuration>",
      "notes/notes.csproj": `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
      <OutputType>Exe</OutputType><TargetFramework>net10.0</TargetFramework>
      <UseAppHost>false</UseAppHost><UseSharedCompilation>false</UseSharedCompilation>
    </PropertyGroup></Project>`,
      "notes/Properties/launchSettings.json": {
        profiles: { notes: { commandName: "Project", environmentVariables: { REPLY: JSON.parse(REPLY) } } },
      },
      "notes/Program.cs": `using System; int unused;
      if (Console.ReadLine() != null) Console.WriteLine(Environment.GetEnvironmentVariable("REPLY"));`,
    });
    expect((await launch(root)).stray).toContain("warning CS0168");
    const messages = await lintLaunch(root, { fix: true });
    expect(messages).toHaveLength(1);
    applySuggestion(root, messages[0]);
    expect((await launch(root)).stray).toMatch(/^Using launch settings.*\n$/);
    expect(await lintLaunch(root, { fix: true })).toEqual([]);
    expect(await launch(root)).toEqual(CLEAN);
  },
);

describe.skipIf(isMissing(GRADLE))("gradle run", () => {
  const createBuild = (flags, more) =>
    createProject({
      ...configOf(`${GRADLE} --offline --no-daemon ${flags} run`, {
        env: { GRADLE_USER_HOME: ".home", JAVA_TOOL_OPTIONS: "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC" },
      }),
      "settings.gradle": "",
      "build.gradle": `plugins { id "application" }\napplication { mainClass = "Main" }\n${more}`,
      "src/main/java/Main.java": `class Main { public static void main(String[] args) throws Exception {
        if (System.in.read() >= 0) System.out.println(${REPLY});
      } }`,
    });

  test("gives the program no stdin, though it is quiet", async () => {
    const root = createBuild("-q", "");
    expect(await launch(root)).toEqual({ replied: false, stray: "" });
    expect(await lintLaunch(root, { fix: true })).toMatchObject([{ message: expect.stringContaining("empty stdin") }]);
  });

  test("is fixed where the build passes stdin on", async () => {
    const root = createBuild("", "run { standardInput = System.in }");
    expect(await launch(root)).toEqual({ replied: true, stray: expect.stringContaining("> Task :run") });
    expect(await lintLaunch(root, { fix: true })).toEqual([]);
    expect(await launch(root)).toEqual(CLEAN);
  });
});
