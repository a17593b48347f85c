/** Which Go code runs while a server serves. */
import { expect, test } from "vitest";
import { createProject } from "../support/project.ts";
import { runCommand } from "../support/run.ts";
import { expectReports, main, SERVE, source } from "./support.ts";

const SAY = 'fmt.Println("a line")';
const LOUD = `func Loud() { ${SAY} } // fix\nfunc Unused() { ${SAY} }`;
const ACTIONS = `var s *server.MCPServer
func serve() {
  ${SAY} // fix
  ${SERVE}
}
func list() { ${SAY} }`;

test.each(
  Object.entries({
    "the files of a package, and the module's other packages": {
      "main.go": main("start()"),
      "start.go": source("func start() { store.Loud() }"),
      "store/a.go": source(`func other() { ${SAY} }`, "store"),
      "store/b.go": source(LOUD, "store"),
    },
    "renamed, dotted and misnamed imports, and another module of the workspace": {
      "main.go": main("start()"),
      "start.go": `package main
import (
  again "example.com/notes/a"
  . "example.com/notes/b"
  "example.com/shared/v2/text-tools"
)
func start() { again.Loud(); Loud(); words.Loud() }`,
      "a/a.go": source(LOUD, "a"),
      "b/b.go": source(LOUD, "b"),
      "libs/shared/go.mod": "module example.com/shared/v2\n",
      "libs/shared/text-tools/words.go": source(LOUD, "words"),
    },
    "variables and init functions, of imported packages only": {
      "main.go": main("", `func init() { ${SAY} } // fix\nfunc init() { ${SAY} } // fix`),
      "plugins.go": 'package main\nimport _ "example.com/notes/store"\n',
      "store/init.go": source(`func init() { ${SAY} } // fix`, "store"),
      "store/state.go": source(
        `var (\n  count int\n  state = open()\n)\nfunc open() int { ${SAY}; return 1 } // fix`,
        "store",
      ),
      "other/init.go": source(`func init() { ${SAY} }`, "other"),
    },
    "every variable is set before any init runs": {
      "main.go": source('func main() { all[os.Args[1]]() }\nfunc init() { all["mcp"] = serve }'),
      "a.go": source(`func init() { all["list"] = list }\n${ACTIONS}`),
      "z.go": source("var all = map[string]func(){}"),
    },
    "each variant of a function under build tags, but no ignored file": {
      "main.go": main("open(); close2()"),
      "open_linux.go": source(`func open() { ${SAY} } // fix`),
      "open_windows.go": source(`func open() { ${SAY} } // fix`),
      "a.go": `//go:build pro\n\n${source(`func close2() { ${SAY} } // fix`)}`,
      "b.go": `//go:build !pro\n\n${source(`func close2() { ${SAY} } // fix`)}`,
      "gen.go": `//go:build ignore\n\n${source(`func init() { ${SAY} }\nfunc main() { ${SAY} }`)}`,
    },
    "tests, examples, vendored code and other programs are silent": {
      "main.go": main(""),
      "main_test.go": source(`func init() { ${SAY} }`),
      "examples/one/main.go": main(SAY),
      "vendor/example.org/lib/lib.go": source(`func init() { ${SAY} }`, "lib"),
      "cmd/tool/main.go": source(`func main() { ${SAY} }`),
    },
    "a program whose folder git ignores for its binary's sake": {
      ".gitignore": "notes\n",
      "cmd/notes/main.go": source("func main() { store.Loud(); store.Serve() }"),
      "store/store.go": source(`${LOUD}\nfunc Serve() { server.ServeStdio(nil) }`, "store"),
    },
    "a method in another file than its type, through an interface": {
      "main.go": main("_ = paper{}\nuse(&screen{})", "type sink interface{ Put() }\nfunc use(to sink) { to.Put() }"),
      "types.go": source("type (\n  screen struct{}\n  paper struct{}\n)"),
      "methods.go": source(`func (*screen) Put() { ${SAY} } // fix\nfunc (p paper) Put() { ${SAY} }`),
    },
    "embedding promotes methods and fields, and overrides nothing": {
      "main.go": main(
        "app := &outer{sink: screen{}}\napp.isLoud = true\napp.Run()\napp.Put()",
        `type base struct{ isLoud bool }
func (b *base) Run() { b.step() }
func (b *base) step() { if b.isLoud { ${SAY} } } // fix
type sink interface{ Put() }
type screen struct{}
func (screen) Put() { ${SAY} } // fix
type outer struct { base; sink }
func (o *outer) step() { ${SAY} }`,
      ),
    },
    "a wrapper that embeds its own kind": {
      "main.go": main(
        "var all sink = screen{}\nfor range 9 { all = wrapper{all} }\nall.Put()",
        `type sink interface{ Put() }\ntype wrapper struct{ sink }\ntype screen struct{}\nfunc (screen) Put() { ${SAY} } // fix`,
      ),
    },
    "a field that is left out is zero, unless something may fill it": {
      "main.go": main(
        "quiet(options{})\nvar read options\njson.Unmarshal(nil, &read)\ndecoded(read)\ntagged(config{Loud: false})",
        `type options struct{ Loud bool }
type config struct{ Loud bool \`env:"LOUD"\` }
func quiet(o options) { if o.Loud { ${SAY} } }
func decoded(o options) { if o.Loud { ${SAY} } } // fix
func tagged(c config) { if c.Loud { ${SAY} } } // fix`,
      ),
    },
    "a variable whose address is taken may be anything": {
      "main.go": main(
        `var loud, never bool\nset(&loud)\nif loud { ${SAY} } // fix\nif never { ${SAY} }`,
        "func set(to *bool) { *to = true }",
      ),
    },
    "a conversion keeps its value": {
      "main.go": main(
        "show(b(a{true}))\nshow2((*b)(&a{true}))",
        `type a struct{ on bool }\ntype b struct{ on bool; }
func show(it b) { if it.on { ${SAY} } } // fix
func show2(it *b) { if !it.on { ${SAY} } }`,
      ),
    },
    "several results stay apart": {
      "main.go": main(
        "first, _, err := pair()\nif err == nil { first() }\ns.AddTool(tool())",
        `func pair() (a, b func(), err error) { return Loud, Unused, nil }\n${LOUD}
func tool() (string, func()) {
  return "name", func() { ${SAY} } // fix
}`,
      ),
    },
    "generics, named slices, adapters, reflection and new with a value": {
      "main.go": main(
        "run[int](a)\nsteps{b}.all()\noption(c).apply()\nreflect.ValueOf(d).Call(nil)\nreflect.ValueOf(e).Kind()\n_ = new(f())",
        `func run[T any](step func()) { step() }
type steps []func()
func (s steps) all() { for _, step := range s { step() } }
type option func()
func (o option) apply() { o() }
${["a", "b", "c", "d"].map((name) => `func ${name}() { ${SAY} } // fix`).join("\n")}
func e() { ${SAY} }
func f() int { ${SAY}; return 1 } // fix`,
      ),
    },
    "lists that the standard library joins, and a test for a terminal": {
      "main.go": main("start()"),
      "start.go": `package main
import ("fmt"; "os"; "slices"; "github.com/mattn/go-isatty")
func start() {
  for _, step := range slices.Concat([]func(){}, []func(){Loud}) { step() }
  if stat, _ := os.Stdin.Stat(); stat.Mode()&os.ModeCharDevice != 0 { ${SAY} }
  if isatty.IsTerminal(os.Stdout.Fd()) { ${SAY} }
}
${LOUD}`,
    },
    "goroutines, deferred calls and the cases of switches": {
      "main.go": main(`go func() { ${SAY} }() // fix
defer ${SAY} // fix
const ( low = iota; high; )
switch level := high; level {
case low: ${SAY}
case high: fallthrough
default: ${SAY} // fix
}
select {
case <-make(chan int): ${SAY} // fix
default:
}`),
    },
    "the official SDK, with its streams named or not": {
      "cmd/a/main.go": source(`func main() {
  s := mcp.NewServer(nil, nil)
  mcp.AddTool(s, &mcp.Tool{}, func() { ${SAY} }) // fix
  s.Run(nil, &mcp.StdioTransport{})
}`),
      "cmd/b/main.go": source(`func main() {
  out := os.Stdout
  ${SAY} // fix
  mcp.NewServer(nil, nil).Run(nil, &mcp.IOTransport{Reader: os.Stdin, Writer: out})
}`),
      "cmd/web/main.go": source(
        `func main() { ${SAY}; http.ListenAndServe("", mcp.NewStreamableHTTPHandler(nil, nil)) }`,
      ),
    },
    "mcp-golang": {
      "main.go": `package main
import ("fmt"; mcp "github.com/metoro-io/mcp-golang"; "github.com/metoro-io/mcp-golang/transport/stdio")
func main() {
  s := mcp.NewServer(stdio.NewStdioServerTransport())
  s.RegisterTool("a", "b", func() { ${SAY} }) // fix
  s.Serve()
}`,
    },
    "a loop of its own, whose replies are left alone": {
      "main.go": source(`func main() {
  lines := bufio.NewScanner(os.Stdin)
  for lines.Scan() {
    var request struct{ Method string }
    json.Unmarshal(lines.Bytes(), &request)
    switch request.Method {
    case "tools/list": ${SAY} // fix
    }
    reply, _ := json.Marshal(request)
    fmt.Printf("%s\\n", reply)
    fmt.Println(string(reply))
    fmt.Fprintf(os.Stdout, "Content-Length: %d\\r\\n\\r\\n", 1)
    json.NewEncoder(os.Stdout).Encode(request)
  }
}`),
    },
    "cobra's commands and hooks, in literals and assignments": {
      "main.go": source(`var root = &cobra.Command{PersistentPreRun: func() { ${SAY} }} // fix
func main() { root.Execute() }
${ACTIONS}`),
      "mcp.go": source("func init() {\n  mcp := &cobra.Command{}\n  mcp.RunE = serve\n  root.AddCommand(mcp)\n}"),
      "list.go": source(`var lister = &cobra.Command{Run: list, PreRun: func() { ${SAY} }}
func init() {
  other := &cobra.Command{}
  other.Run = func() { ${SAY} }
  root.AddCommand(lister, other)
}`),
    },
    "a generator of help pages is no server": {
      "main.go": source("func main() { store.Root().Execute() }"),
      "doc/main.go": source(`func main() { ${SAY}; store.Root().Usage() }`),
      "store/root.go": source(`func Root() *cobra.Command { return &cobra.Command{Run: serve} }\n${ACTIONS}`, "store"),
    },
    "urfave/cli's commands and flags": {
      "main.go": source(`func main() {
  app := &cli.App{Commands: []*cli.Command{{Name: "mcp", Action: start}, {Name: "list", Action: list}}}
  app.Run(os.Args)
}
func start(c *cli.Context) {
  if c.Bool("dump") { list(); return }
  if c.Bool("loud") { ${SAY} } // fix
  serve()
}
${ACTIONS}`),
    },
    "kong's commands": {
      "main.go": `package main
import "github.com/alecthomas/kong"
var cli struct {
  Mcp serving \`cmd:""\`
  List listing \`cmd:""\`
}
func main() { kong.Parse(&cli).Run() }`,
      "commands.go": source(
        `type serving struct{}\nfunc (serving) Run() { serve() }\ntype listing struct{}\nfunc (listing) Run() { list() }\n${ACTIONS}`,
      ),
    },
    "flags choose the transport and other modes": {
      "main.go": main(`var transport string
flag.StringVar(&transport, "t", "stdio", "")
version := flag.Bool("version", false, "")
if *version { ${SAY}; return }
if transport == "sse" { ${SAY}; server.NewSSEServer(s).Start(""); return }`),
    },
    "a start that is kept in a variable, or is a method of another SDK": {
      "cmd/a/main.go": source(`var serve = server.ServeStdio\nfunc main() { ${SAY}; serve(nil) } // fix`),
      "cmd/b/main.go": `package main\nimport ("fmt"; "example.org/kit")\nfunc main() { ${SAY}; kit.New().ServeStdio() } // fix\n`,
    },
    "a transport of its own, which decodes stdin": {
      "main.go": source(`func main() { (&StdioTransport{}).Run(Loud) }\n${LOUD}`),
      "transport.go": source(`type StdioTransport struct{}
func (*StdioTransport) Run(handle func()) { for in := json.NewDecoder(os.Stdin); in.More(); { handle() } }`),
    },
    "an error that is returned is no other mode": {
      "main.go": source(`func main() {
  if err := run(); err != nil { fmt.Println(err); os.Exit(1) } // fix
}
func run() error {
  defer os.Remove("lock")
  if _, err := os.Stat("notes"); err != nil { Loud(); return err }
  if os.Getenv("TOKEN") == "" { return errors.New("no token") }
  Loud()
  return server.ServeStdio(nil)
}\n${LOUD}`),
    },
    "a command whose error is returned is still another mode": {
      "main.go": source(`func main() { run() }
func run() error {
  if os.Args[1] == "list" { return errors.Join(shared()) }
  shared()
  return server.ServeStdio(nil)
}
func shared() error { ${SAY}; return nil } // report`),
    },
    "a helper that ends a failed start": {
      "main.go": main(
        'if _, err := os.Stat("notes"); err != nil { fatal(err) }',
        "func fatal(err error) { fmt.Println(err); os.Exit(1) } // fix",
      ),
    },
    "a generator with a command of its own, where the commands are variables": {
      "main.go": source("func main() { store.Root().Execute() }"),
      "doc/main.go": source(`func main() { ${SAY}; (&cobra.Command{Run: func() { store.Root() }}).Execute() }`),
      "store/root.go": source(
        `var mcpCommand = &cobra.Command{Run: serve}
func Root() *cobra.Command { root := &cobra.Command{}; root.AddCommand(mcpCommand); return root }\n${ACTIONS}`,
        "store",
      ),
    },
    "a map gives a zero value for a key that it lacks": {
      "main.go": main(
        `names := map[string]string{"a": "b"}
if names[pick()] == "" { ${SAY} } // fix
if names["a"] == "" { ${SAY} }
if name, ok := names[pick()]; ok && name == "" { ${SAY} }
seen := make(map[string]bool)
seen[pick()] = true
if !seen[pick()] { ${SAY} } // fix`,
        "func pick() string { return os.Args[0] + os.Args[0] }",
      ),
    },
    "errors.As gives an error of the declared type": {
      "main.go": main("check()"),
      "check.go": `package main
import (
  "errors"
  "fmt"
)
type Missing struct{ error }
type Other struct{ error }
func (*Missing) tell() { ${SAY} } // fix
func (*Other) tell() { ${SAY} }
func check() {
  var missing *Missing
  if errors.As(errors.Join(&Missing{}, &Other{}), &missing) { missing.tell() }
}`,
    },
    "a start that fails, and serving that ends": {
      "main.go": source(`func main() {
  if _, err := os.Stat("notes"); err != nil {
    fmt.Println("no notes:", err) // fix
    os.Exit(1)
  }
  if os.Getenv("TOKEN") == "" {
    ${SAY} // report
    os.Exit(1)
  }
  if err := server.ServeStdio(nil); err != nil {
    fmt.Println(err) // fix
    return
  }
  ${SAY} // fix
}`),
    },
  }),
)("%s", (_, files) => expectReports(files));

test("check reads a BOM, CRLF and other scripts alike, obeys comments, and explains", () => {
  const text = main(`größe := "é😀"\nfmt.Println(größe)\n// eslint-disable-next-line mcp-stdio/go-no-stdout\n${SAY}`);
  const reportsIn = (content) => {
    const root = createProject({ "go.mod": "module notes\n", "main.go": content });
    const [{ messages }] = JSON.parse(runCommand(root, "check", "--format", "json").stdout);
    expect(runCommand(root, "explain", "main.go:12").stdout).toContain(
      "runs while serving, at startup: main.go -> main",
    );
    return messages.map(({ line, column, endColumn }) => [line, column, endColumn]);
  };
  expect(reportsIn(text)).toEqual([[12, 1, 12]]);
  expect(reportsIn(`\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual([[12, 1, 12]]);
});

test("a file that does not parse is named, and the check does not pass", () => {
  const root = createProject({
    "go.mod": "module notes\n",
    "main.go": main("work()"),
    "work.go": source("func work() { if }"),
  });
  const { status, stderr } = runCommand(root, "check");
  expect(stderr).toContain("work.go: it has a syntax error");
  expect(status).toBe(2);
});
