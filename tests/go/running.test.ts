/** Compiles and runs each form before and after its fix, with the real libraries and a stand-in for mcp-go. */
import fs from "node:fs";
import path from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { isMissing } from "../support/programs.ts";
import { lint, temporaryFolder, writeFiles } from "../support/project.ts";
import { read, run } from "../support/run.ts";
import { PRESETS, SDK, source } from "./support.ts";

const LIBRARIES = "/usr/share/gocode";

/** Each is the body of a function in a file of its own, so that each has its own imports to mend. */
const FORMS = {
  prints: 'fmt.Print("shown")\nfmt.Println()\nfmt.Printf(\n"%d\\n",\n1,\n)\nfmt.Println([]any{1, 2}...)',
  results: 'pair := func() (string, int) { return "shown %d", 2 }\nfmt.Println(pair())\nfmt.Printf(pair())',
  streams: 'fmt.Fprintln(os.Stdout, "shown")\nos.Stdout.WriteString("a")\nfmt.Println("b")',
  child: 'echo := exec.Command("echo", "shown")\necho.Stdout = os.Stdout\necho.Run()',
  log: 'log.New(os.Stdout, "", 0).Print("shown")',
  slog: 'slog.New(slog.NewTextHandler(os.Stdout, nil)).Info("shown")',
  logrus:
    'logger := logrus.New()\nlogger.Out = os.Stdout\nlogger.Info("shown")\nlogrus.SetOutput(os.Stdout)\nlogrus.Info("a")',
  zerolog: 'logger := zerolog.New(zerolog.ConsoleWriter{Out: os.Stdout})\nlogger.Info().Msg("shown")',
  zap: 'config := zap.NewProductionConfig()\nconfig.OutputPaths = []string{"stdout"}\nlogger, _ := config.Build()\nlogger.Info("shown")',
  color: 'color.NoColor = false\ncolor.Red("shown 100%")\ncolor.HiGreen("%d\\n", 1)\ncolor.Blue("a\\\\n")',
};
const FILES = {
  ...Object.fromEntries(
    Object.entries(FORMS).map(([name, body]) => [name, source(`func ${name}Form() {\n${body}\n}`)]),
  ),
  generic: source(`func twice[T any](value T) (T, T) { return value, value }
type word struct{}
func (word) String() (string, error) { return "a", nil }
func genericForm() {\nfmt.Println(twice[string]("shown"))\nfmt.Println(word{}.String())\n}`),
  single: 'package main\n\nimport "fmt" // for the print\n\nfunc singleForm() { fmt.Println("shown") }\n',
  renamed:
    'package main\n\nimport (\nf "fmt"\nsystem "os"\n)\n\nfunc renamedForm() { f.Println("shown", len(system.Args)) }\n',
  dotted: 'package main\n\nimport . "fmt"\n\nfunc dottedForm() { Println("shown") }\n',
  partly: source(
    'func partlyForm() { fmt.Println(strings.ToLower("SHOWN")) }\n\nfunc list() { fmt.Println("listed") }',
  ),
};
const MAIN = source(`func main() {
root := &cobra.Command{}
root.AddCommand(&cobra.Command{Use: "list", Run: func(*cobra.Command, []string) { list() }})
root.AddCommand(&cobra.Command{Use: "mcp", Run: func(_ *cobra.Command, args []string) {
forms := map[string]func(){${Object.keys(FILES).map((name) => `"${name}": ${name}Form`)}}
server.ServeStdio(server.NewMCPServer(forms[args[0]]))
}})
root.Execute()
}`);
const STAND_IN =
  "package server\n\nfunc NewMCPServer(tool func()) func() { return tool }\n\nfunc ServeStdio(tool func()) { tool() }\n";

const isUnfit = isMissing("go", ["version"]) || isMissing("ls", [`${LIBRARIES}/src/go.uber.org/zap`]);
const home = temporaryFolder();
const root = path.join(home, "src/notes");
afterAll(() => fs.rmSync(home, { recursive: true }));

/** Debian's libraries are found as they were before modules. */
function go(command, ...args) {
  const variables = { GO111MODULE: "off", GOPATH: `${home}:${LIBRARIES}`, CGO_ENABLED: "0", GOFLAGS: "" };
  const { status, stdout, stderr } = run(root, command, args, variables);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout;
}

/** What each form prints, without the times and the lines. */
function outputs() {
  go("go", "build", "-o", "../notes.exe");
  const timeless = (text) => text.replace(/\d{4}-[\d:.TZ+-]+|:\d[\d.]*/g, "");
  return [["list"], ...Object.keys(FILES).map((name) => ["mcp", name])].map((args) => {
    const { stdout, stderr } = run(root, path.join(home, "src/notes.exe"), args);
    return { args, stdout: timeless(stdout), stderr: timeless(stderr) };
  });
}

describe.skipIf(isUnfit)("with a real Go", { timeout: 600_000 }, () => {
  test("each fix compiles, stays formatted, moves its bytes to stderr, and leaves the other command alone", async () => {
    writeFiles(home, { [`src/${SDK}/server.go`]: STAND_IN });
    writeFiles(root, {
      "go.mod": "module notes\n",
      "main.go": MAIN,
      ...Object.fromEntries(Object.entries(FILES).map(([name, text]) => [`${name}.go`, text])),
    });
    go("gofmt", "-w", ".");
    const [listed, ...before] = outputs();
    for (const { stdout } of before) expect(stdout).toContain("shown");

    expect(await lint(root, { ...PRESETS, fix: true })).toEqual([]);
    expect(outputs()).toEqual([listed, ...before.map(({ args, stdout }) => ({ args, stdout: "", stderr: stdout }))]);
    expect(listed.stdout).toBe("listed\n");
    expect(go("gofmt", "-l", ".")).toBe("");
    expect(read(root, "single.go")).toContain('import "fmt" // for the print\nimport "os"\n');
  });
});
