/** Compiles and runs each form before and after `--fix`, with the real host and console logger. */
import fs from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { isMissing } from "../support/programs.ts";
import { lint, temporaryFolder, writeFiles } from "../support/project.ts";
import { mustRun, run } from "../support/run.ts";
import { PRESETS } from "./support.ts";

const HOST = "var builder = Host.CreateApplicationBuilder();";
const RUN = "Logs.Show(builder.Build());";
const LOGGING = "using Microsoft.Extensions.Logging;";

/** The statements, and the usings beside the host's. */
const FIXED = {
  Prints: [
    "Console.WriteLine(\"shown {0}\", 1); Console.Out.Write('a'); WriteLine(); Array.ForEach([1], Console.WriteLine);",
    "using static System.Console;",
  ],
  Default: [`${HOST} // A comment\n${RUN}`],
  Either: [
    `IHostApplicationBuilder builder = Environment.UserName == "" ? WebApplication.CreateBuilder() : Host.CreateApplicationBuilder();
Logs.Show(((HostApplicationBuilder)builder).Build());`,
    "using Microsoft.AspNetCore.Builder;",
  ],
  Chained: ["Logs.Show(Host.CreateDefaultBuilder().Build());"],
  Clashing: [`${HOST} ILogger? options = null; _ = (options, LogLevel.Own); ${RUN}`, "using Own;"],
  Added: [`${HOST} builder.Logging.AddConsole(); ${RUN}`, LOGGING],
  Named: [`${HOST} builder.Logging.AddSimpleConsole(options => options.SingleLine = true); ${RUN}`, LOGGING],
  Json: [`${HOST} builder.Logging.ClearProviders().AddJsonConsole(); ${RUN}`, LOGGING],
  Threshold: [
    `${HOST} builder.Logging.AddConsole(o => o.LogToStandardErrorThreshold = LogLevel.Warning); ${RUN}`,
    LOGGING,
  ],
  Factory: [
    'using var made = LoggerFactory.Create(b => b.AddConsole()); made.CreateLogger("a").LogInformation("shown");',
    LOGGING,
  ],
  Late: [`${HOST} var host = builder.Build(); Console.SetOut(Console.Error); Logs.Show(host);`],
  Sink: ['new LoggerConfiguration().WriteTo.Console(outputTemplate: "shown");', "using Serilog;"],
};
const CLEAN = {
  Early: [`${HOST} Console.SetOut(Console.Error); ${RUN}`],
  Cleared: [`${HOST} builder.Logging.ClearProviders(); ${RUN}`, LOGGING],
  Filtered: [`${HOST} builder.Logging.AddFilter(_ => false); ${RUN}`, LOGGING],
  Off: [`${HOST} builder.Logging.SetMinimumLevel(LogLevel.None); ${RUN}`, LOGGING],
  Configured: [`${HOST} builder.Configuration["Logging:Console:LogToStandardErrorThreshold"] = "Trace"; ${RUN}`],
};
const REPORTED = {
  Child: ['Console.SetOut(Console.Error); Process.Start("echo", "shown").WaitForExit();', "using System.Diagnostics;"],
};
const FORMS = { ...FIXED, ...CLEAN, ...REPORTED };

/** Stand-ins with the signatures of the SDK and of Serilog, and a `Main` that starts the form which it is told. */
const OUTSIDE = `using Microsoft.Extensions.DependencyInjection; using Microsoft.Extensions.Hosting; ${LOGGING}
class Start { static void Main(string[] args) => Type.GetType(args[0])!.GetMethod("Main")!.Invoke(null, null); }
class StdioServerTransport { public StdioServerTransport(string serverName) {} }
static class Logs { public static void Show(IHost host) { using (host) host.Services.GetRequiredService<ILogger<Start>>().LogInformation("shown"); } }
namespace Own { interface ILogger {} enum LogLevel { Own } }
namespace Serilog.Events { enum LogEventLevel { Verbose } }
namespace Serilog { class LoggerConfiguration {
  public LoggerConfiguration WriteTo => this;
  public void Console(Events.LogEventLevel restrictedToMinimumLevel = 0, string outputTemplate = "", Events.LogEventLevel? standardErrorFromLevel = null) =>
    (standardErrorFromLevel == null ? System.Console.Out : System.Console.Error).Write(outputTemplate);
} }`;

const PROJECT = `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
<OutputType>Exe</OutputType><TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework><StartupObject>Start</StartupObject>
<ImplicitUsings>enable</ImplicitUsings><Nullable>enable</Nullable><TreatWarningsAsErrors>true</TreatWarningsAsErrors>
<UseAppHost>false</UseAppHost><RunAnalyzers>false</RunAnalyzers><NuGetAudit>false</NuGetAudit>
</PropertyGroup><ItemGroup><FrameworkReference Include="Microsoft.AspNetCore.App" /></ItemGroup></Project>`;

describe.skipIf(isMissing("dotnet"))("with a real .NET", () => {
  const root = temporaryFolder();
  const servers = path.join(root, "servers");
  let before, reports, after;

  function outputs() {
    mustRun(root, "dotnet", ["build", "--disable-build-servers", "--output", "out"]);
    return Object.fromEntries(Object.keys(FORMS).map((name) => [name, run(root, "dotnet", ["out/Forms.dll", name])]));
  }

  beforeAll(async () => {
    const sources = Object.entries(FORMS).map(([name, [body, usings = ""]]) => [
      `${name}.cs`,
      `using Microsoft.Extensions.Hosting;\n${usings}\nclass ${name} { public static void Main() {\n${body}\n_ = new StdioServerTransport("notes");\n} }\n`,
    ]);
    writeFiles(root, {
      "Forms.csproj": PROJECT,
      "Outside.cs": OUTSIDE,
      "nuget.config": "<configuration><packageSources><clear /></packageSources></configuration>",
    });
    writeFiles(servers, Object.fromEntries(sources));
    before = outputs();
    reports = await lint(servers, { ...PRESETS, fix: true });
    after = outputs();
  }, 600_000);
  afterAll(() => fs.rmSync(root, { recursive: true }));

  test.each(Object.keys(FIXED))("the fix of %s compiles with no warning, and moves its bytes to stderr", (name) => {
    expect(before[name].stdout).toContain("shown");
    expect(after[name]).toEqual({ status: 0, stdout: "", stderr: before[name].stdout });
  });

  test.each(Object.keys(CLEAN))("%s writes nothing to stdout, and is left alone", (name) => {
    expect(before[name]).toMatchObject({ status: 0, stdout: "" });
    expect(fs.readFileSync(path.join(servers, `${name}.cs`), "utf8")).toContain(CLEAN[name][0]);
  });

  test("only the child, which SetOut misses, is still reported", () => {
    expect(reports.map(({ file }) => file)).toEqual(["Child.cs"]);
    expect(after.Child.stdout).toContain("shown");
  });
});
