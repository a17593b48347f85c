/** Which C# code runs while a server serves. */
import { test } from "vitest";
import { expectReports, program, project, SAY, SERVE } from "./support.ts";

const loud = (name, mark = "") => `public static class ${name} { public static void Run() { ${SAY} } } ${mark}`;
const job = (name, mark = "") => `class ${name} { public void Run() { ${SAY} } } ${mark}`;
const tool = (name, mark = "") => `[McpServerToolType] class ${name} { [McpServerTool] void Do() { ${SAY} } } ${mark}`;

const CASES = {
  "namespaces, usings, aliases and global usings": {
    "Program.cs": program(
      "using Acme.One;\nusing Other = Acme.Four.Job;\nJob.Run(); Task2.Run(); Task3.Run(); Other.Run(); Acme.Five.Job.Run();",
    ),
    "Usings.cs": "global using Acme.Two;",
    "Notes.csproj": project('<Using Include="Acme.Three" />'),
    "One.cs": `namespace Acme.One;\n${loud("Job", "// fix")}`,
    "Two.cs": `namespace Acme { namespace Two {\n${loud("Task2", "// fix")}\n} }`,
    "Three.cs": `namespace Acme.Three;\n${loud("Task3", "// fix")}`,
    "Four.cs": `namespace Acme.Four;\n${loud("Job", "// fix")}`,
    "Five.cs": `namespace Acme.Five;\n${loud("Job", "// fix")}`,
    "Six.cs": `namespace Acme.Six;\n${loud("Job")}`,
  },
  "project references, also through a property, and no others": {
    "app/App.csproj": project('<ProjectReference Include="..\\core\\Core.csproj" />'),
    "app/Program.cs": program("Core.Run(); Deep.Run();"),
    "core/Core.csproj": project('<ProjectReference Include="$(Root)deep\\Deep.csproj" />'),
    "core/Core.cs": loud("Core", "// fix"),
    "deep/Deep.csproj": project(),
    "deep/Deep.cs": loud("Deep", "// fix"),
    "another/Another.csproj": project(),
    "another/Core.cs": loud("Core"),
  },
  "nested and generic types, and using static": {
    "Program.cs": program("using static Helpers;\nOuter.Inner.Run(); new Box<int>().Open(); Help();"),
    "Outer.cs": `class Outer {\n${loud("Inner", "// fix")}\n}`,
    "Box.cs": `class Box { public void Open() { ${SAY} } }`,
    "BoxOfT.cs": `class Box<T> { public void Open() { ${SAY} } } // fix`,
    "Helpers.cs": `static class Helpers { public static void Help() { ${SAY} } } // fix`,
  },
  "the parts of a partial class see each other": {
    "Program.cs": program(""),
    "A.cs": `[McpServerToolType] partial class Tools {\nvoid First() { ${SAY} Third(); } // fix\nvoid Unused() { ${SAY} }\n}`,
    "B.cs": "partial class Tools { static bool Quiet = true; [McpServerTool] void Do() { First(); } }",
    "C.cs": `partial class Tools {\nvoid Third() { ${SAY} } // fix\n[McpServerTool] void Other() { if (!Quiet) ${SAY} }\n}`,
  },
  "extension methods, where they are in scope and no own method is": {
    "Program.cs": program(
      "using Acme;\nservices.AddNotes().AddMore(1); new Own().AddNotes();",
      "class Own { public void AddNotes() {} }",
    ),
    "Acme.cs": `namespace Acme;\nstatic class E {
public static IServiceCollection AddNotes(this IServiceCollection s) { ${SAY} return s; } // fix
public static void AddLess(this IServiceCollection s) { ${SAY} }\n}`,
    "Block.cs": `namespace Acme;\nstatic class F { extension(IServiceCollection s) {\npublic void AddMore(int n) { ${SAY} } // fix\n} }`,
    "Away.cs": `namespace Away;\nstatic class E { public static void AddNotes(this IServiceCollection s) { ${SAY} } }`,
  },
  "serving may start in an extension method of another project": {
    "app/App.csproj": project('<ProjectReference Include="../shared/Shared.csproj" />'),
    "app/Program.cs": `${SAY} // fix\nbuilder.Serve();`,
    "app/Tools.cs": tool("Tools", "// fix"),
    "shared/Shared.csproj": project(),
    "shared/Serve.cs": `static class E { public static void Serve(this IHostApplicationBuilder b) =>
b.Services.AddMcpServer().WithStdioServerTransport().WithToolsFromAssembly(Assembly.GetEntryAssembly()); }`,
  },
  "only the tools that are registered run": {
    "Program.cs":
      "services.AddMcpServer().WithStdioServerTransport().WithTools<Used>().WithCallToolHandler(Router.Run);",
    "Used.cs": tool("Used", "// fix"),
    "Unused.cs": tool("Unused"),
    "Router.cs": loud("Router", "// fix"),
  },
  "a scan of the assembly leaves other projects out": {
    "Program.cs": program(""),
    "Tools.cs": tool("Tools", "// fix"),
    "web/Web.csproj": project(),
    "web/Tools.cs": tool("Web"),
  },
  "a container gives the service that was registered": {
    "Program.cs": program(
      "services.AddSingleton<IStore, Disk>(); services.AddScoped<IStep>(_ => new Step()); services.AddHostedService<Worker>();",
    ),
    "Tools.cs": `class Tools(IStore store, IEnumerable<IStep> steps) {
[McpServerTool] async Task Do() { await store.Save().ConfigureAwait(false); foreach (var step in steps) step.Go(); } }`,
    "Stores.cs": `interface IStore { Task Save(CancellationToken token = default); }
class Disk : IStore { public async Task Save(CancellationToken token = default) { ${SAY} } } // fix
class Cloud : IStore { public async Task Save(CancellationToken token = default) { ${SAY} } }
interface IStep { void Go(); }
class Step : IStep { public void Go() { ${SAY} } } // fix
class Worker : BackgroundService { protected override async Task ExecuteAsync(CancellationToken t) { ${SAY} } } // fix
class Idle : BackgroundService { protected override async Task ExecuteAsync(CancellationToken t) { ${SAY} } }`,
  },
  "an inherited property hides a type of its name": {
    "Program.cs": program("new Heir().Work();"),
    "Heir.cs": "class Heir : Base { public void Work() => Job.Run(); }",
    "Base.cs": `class Base { protected Runner Job { get; } = new(); }\nclass Runner { public void Run() { ${SAY} } } // fix`,
    "Job.cs": loud("Job"),
  },
  "constructors, properties, events and local functions": {
    "Program.cs": program(
      `var note = new Note(1) { Title = "a" }; _ = note.Size; note.Changed += () => { ${SAY} }; // fix\nLate();\nvoid Late() { ${SAY} } // fix\nvoid Never() { ${SAY} }`,
      `class Paper { protected Paper(int n) { ${SAY} } } // fix
class Note(int n) : Paper(n) {
  static Note() { ${SAY} } // fix
  public event Action Changed;
  public string Title { set { ${SAY} } } // fix
  public int Size { get { ${SAY} return n; } } // fix
  public int Other { get { ${SAY} return n; } }
}`,
    ),
  },
  "optional, named and params arguments": {
    "Program.cs": program(
      "Log.A(); Log.B(loud: true); Log.C(() => Log.D());",
      `static class Log {
public static void A(bool loud = false) { if (loud) ${SAY} }
public static void B(int n = 1, bool loud = false) { if (loud) ${SAY} } // fix
public static void C(params Action[] all) { foreach (var each in all) each(); }
public static void D() { ${SAY} } // fix\n}`,
    ),
  },
  "what a library's call gives may be false": {
    "Program.cs": program(`if (!File.Exists("a")) ${SAY} // fix\nif (Directory.GetParent("a") is null) ${SAY} // fix`),
  },
  "patterns choose the transport": {
    "Program.cs": `var mode = Enum.Parse<Mode>(args[0]); string? none = null;
if (none is not null && args.Length > 0) ${SAY}
if (none is not null || args.Length > 0) ${SAY} // fix
if (args[0] is "--help" or "-h") { ${SAY} return; }
Action say = mode switch { Mode.Http => () => { ${SAY} }, _ => () => {} }; say();
switch (mode) {
  case Mode.Http: ${SAY} services.AddMcpServer().WithHttpTransport(); break;
  case Mode.Stdio: default: ${SERVE}
    ${SAY} // fix
    break;
}
enum Mode { Stdio, Http }`,
  },
  "a property that a library may fill has no sure value": {
    "Program.cs": program(
      `var options = new Options(); config.Bind(options);\nif (options.Verbose) ${SAY} // fix\nif (options.Fixed) ${SAY}`,
      "class Options { public bool Verbose { get; set; } public bool Fixed { get; } = false; }",
    ),
  },
  "subclasses of System.CommandLine's Command exclude each other": {
    "Program.cs": "var root = new RootCommand { new Mcp(), new Show() };\nreturn await root.Parse(args).InvokeAsync();",
    "Commands.cs": `abstract class Own : Command { protected Own(string name) : base(name) { SetAction(_ => Work()); } protected abstract void Work(); }
class Mcp() : Own("mcp") { protected override void Work() { ${SERVE} ${SAY} } } // fix
class Show() : Own("show") { protected override void Work() { ${SAY} } }`,
  },
  "so do Spectre's commands": {
    "Program.cs":
      'var app = new CommandApp<Show>();\napp.Configure(c => c.AddCommand<Mcp>("mcp"));\nreturn app.Run(args);',
    "Mcp.cs": `class Mcp : Command<Settings> { public override int Execute(CommandContext c) { ${SERVE} ${SAY} Shared.Run(); return 0; } } // fix`,
    "Show.cs": `class Show : Command<Settings> { public override int Execute(CommandContext c) { ${SAY} Shared.Run(); return 0; } }`,
    "Shared.cs": loud("Shared", "// report"),
  },
  "and CommandLineParser's verbs": {
    "Program.cs": `Parser.Default.ParseArguments<McpOptions, ShowOptions>(args).MapResult((McpOptions o) => o.Run(), (ShowOptions o) => o.Run(), _ => 1);
class McpOptions { public int Run() { ${SERVE} ${SAY} return 0; } } // fix
class ShowOptions { public int Run() { ${SAY} return 0; } }`,
  },
  "JSON may be the answer of another command, and is not moved unasked": {
    "Program.cs": `Console.WriteLine(JsonSerializer.Serialize(status)); // report
Console.WriteLine("status: " + JsonSerializer.Serialize(status)); // fix
${SERVE}`,
  },
  "a hand-written loop keeps its replies, and finds its tools by reflection": {
    "Program.cs": `class Program { static async Task Main() {
  var tools = typeof(Program).Assembly.GetTypes().Where(t => typeof(ITool).IsAssignableFrom(t)).Select(t => (ITool)Activator.CreateInstance(t));
  using var reader = new StreamReader(Console.OpenStandardInput());
  using var writer = new StreamWriter(Console.OpenStandardOutput());
  ${SAY} // fix
  while (await reader.ReadLineAsync() is { } line) {
    if (Parse(line).Method == "tools/call") foreach (ITool tool in tools) writer.WriteLine(tool.Call());
    Console.WriteLine(JsonSerializer.Serialize(new { jsonrpc = "2.0" }));
    Console.WriteLine($"{{\\"jsonrpc\\": \\"2.0\\", \\"id\\": {line}}}");
    Send("{ \\"result\\": \\"all is well\\" }");
  } }
  static void Send(string reply) => Console.WriteLine(reply); }
interface ITool { string Call(); }`,
    "Echo.cs": `class Echo : ITool { public string Call() { ${SAY} return ""; } } // fix`,
  },
  "in such a loop, a logger's line is text unless it may be a notification": {
    "Program.cs": `while (Console.ReadLine() is { } line) if (line == "tools/list") { Logger.Info(line); ClientLogger.Info(line); } var version = "jsonrpc";`,
    "Loggers.cs": `static class Logger { public static void Info(string line) => Console.WriteLine(line); } // fix
static class ClientLogger { public static void Info(string text) { var line = Notification(text); Console.WriteLine(line); } }`,
  },
  "a transport of the project's is given the streams": {
    "Program.cs": `var transport = new PipeTransport();
while (await transport.Read() is { } request) if (request.Method == "tools/list") ${SAY} // fix`,
    "PipeTransport.cs": `class PipeTransport { readonly StreamReader _reader; const string Version = "jsonrpc";
public PipeTransport() : this(Console.OpenStandardInput()) {}
PipeTransport(Stream input) { _reader = new StreamReader(input); }
public async Task<Request> Read() => Parse(await _reader.ReadLineAsync()); }`,
  },
  "a program may look for its tools itself": {
    "Program.cs": `var tools = methods.Where(m => m.GetCustomAttribute<McpServerToolAttribute>() != null);\nnew StdioServerTransport("a");`,
    "Tools.cs": tool("Tools", "// fix"),
  },
  "valid code that the grammar lacks is read": {
    "Program.cs": program(`var required = new List<string>();\nrequired.Add($"");\n${SAY} // fix`),
  },
  "a client with a prompt is no server": {
    "Program.cs": `using ModelContextProtocol.Client;\nvar client = new HttpClient();\nwhile (Console.ReadLine() is { } line) { client.Send(new { jsonrpc = line }); ${SAY} }`,
  },
  "MCPSharp discards the prints of its tools": {
    "Program.cs": `using MCPSharp;\n${SAY} // fix\nawait MCPServer.StartAsync("notes", "1");`,
    "Tools.cs": `class Tools { [McpTool] void Do() { ${SAY}\nProcess.Start("ls"); } } // report`,
  },
  "any arm of an #if may be built": {
    "Program.cs": program(
      `#if DEBUG\n${SAY} // fix\n#else\n${SAY} // fix\n#endif\n#if false\n${SAY}\n#endif\nChain.Run();`,
    ),
    "Chain.cs": `static class Chain { public static void Run() { Use(1,\n#if NET\n2);\n#else\n3);\n#endif\n${SAY} } } // fix`,
  },
  "a caught exception has its declared type": {
    "Program.cs": program(
      "try { Read(); } catch (Missing error) { error.Run(); }",
      `${job("Missing : Exception", "// fix")}\n${job("Other : Exception")}`,
    ),
  },
  "dictionaries that are taken apart, or made of a list": {
    "Program.cs": program(
      `foreach (var (name, job) in new Dictionary<string, A> { ["a"] = new A() }) job.Run();
foreach (var (job, isLoud) in new[] { (new B(), false) }) { job.Run(); if (isLoud) ${SAY} }
new[] { new C() }.ToDictionary(job => job.Name, StringComparer.Ordinal)[Pick()].Run();
new[] { new D() }.ToDictionary(job => job.Name, job => new E())[Pick()].Run();`,
      [job("A", "// fix"), job("B", "// fix"), job("C", "// fix"), job("D"), job("E", "// fix")].join("\n"),
    ),
  },
  "as gives null for another class": {
    "Program.cs": program(
      `object a = new A(), b = new B(), text = "a";
if (a as B == null) ${SAY} // fix
var same = b as A;
if (same is null) ${SAY}
var word = text as string;
if (word is null) ${SAY}`,
      "class A {}\nclass B : A {}",
    ),
  },
  "what is passed by reference may change": {
    "Program.cs": program(`bool isSet = false, isRead = false;
void Set(ref bool flag) {
  if (flag) ${SAY}
  flag = true;
}
Set(ref isSet);
Volatile.Read(ref isRead);
if (isSet) ${SAY} // fix
if (isRead) ${SAY}`),
  },
  "a handler behind a cast, and the named elements of a tuple": {
    "Program.cs": program(
      `Events.Changed += (Action)(() => { ${SAY} }); // fix\nvar pair = (first: new A(), second: new B());\npair.second.Run();`,
      `class Events { public static event Action Changed; }\n${job("A")}\n${job("B", "// fix")}`,
    ),
  },
  "tests and other programs are silent": {
    "Program.cs": program(""),
    "Notes.Tests/Notes.Tests.csproj": project('<ProjectReference Include="../Notes.csproj" />'),
    "Notes.Tests/Start.cs": program(SAY),
    "cli/Cli.csproj": project(),
    "cli/Program.cs": SAY,
  },
};

test.each(Object.entries(CASES))("%s", (_, files) => expectReports(files));
