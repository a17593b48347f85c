/** What each Go rule reports, and where it has no autofix. */
import { test } from "vitest";
import { expectReports, main, source } from "./support.ts";

const SAY = 'fmt.Println("a line")';

test.each(
  Object.entries({
    "writes, and what only looks like one": `fmt.Fprintln(os.Stdout, "a") // fix
os.Stdout.WriteString("a") // fix
io.Copy(os.Stdout, nil) // fix
json.NewEncoder(os.Stdout).Encode(1) // report
logf := fmt.Printf // report
logf("a")
fmt.Fprintln(os.Stderr, "a")
println("a")
os.Stdout.Stat()
_ = os.Stdout.Fd()
{ fmt := logger{}; fmt.Println("a") }`,
    "a print has no fix where os is something else": `os := "linux"\nfmt.Println(os) // report`,
    "among a program's streams, stdout is reported where it is used": `func(out, errs io.Writer) {
  fmt.Fprintln(out, "a") // report
  fmt.Fprintln(errs, "a")
  log.SetOutput(out) // report
}(os.Stdout, os.Stderr)
fmt.Fprintln((&cobra.Command{}).OutOrStdout(), "a") // report`,
    "a cobra command prints to stdout only after SetOut": `cmd := &cobra.Command{}
cmd.SetOut(os.Stdout) // report
cmd.Println("a")`,
    "SetOut alone writes nothing": "cmd := &cobra.Command{}\ncmd.SetOut(os.Stdout)",
    "loggers on stdout": `zapcore.NewCore(nil, os.Stdout, nil) // fix
log.SetOutput(os.Stdout) // fix
log.New(io.MultiWriter(os.Stdout, io.Discard), "", 0) // fix
log.New(io.MultiWriter(os.Stdout, os.Stderr), "", 0) // report
_ = zap.Config{OutputPaths: []string{"stdout", "stderr"}} // report
zap.NewExample() // report
zerolog.NewConsoleWriter() // report
slog.NewTextHandler(os.Stderr, nil)
_ = []string{"stdout"}
flag.CommandLine.SetOutput(os.Stderr)`,
    "gin, once it listens and until it is redirected": `router := gin.Default() // report
go router.Run()
gin.DefaultWriter = os.Stderr
gin.Default()`,
    children: `quiet := exec.Command("git")
quiet.Stdout = os.Stderr
loud := exec.Command("git")
loud.Stdout = os.Stdout // fix
loud.Stderr = os.Stdout // fix
_ = exec.Cmd{Stdout: os.Stdout} // fix`,
    "a child that gets stdin too may be the server": `child := exec.Command("node")
child.Stdin = os.Stdin
child.Stdout = os.Stdout // report`,
    "a swap of os.Stdout misses earlier copies and color": `${SAY} // fix
early := os.Stdout // report
os.Stdout = os.Stderr
late := os.Stdout
${SAY}
fmt.Fprintln(early, "a")
fmt.Fprintln(late, "a")
color.Red("a") // fix
color.New(color.Bold).Println("a") // report
color.Output = color.Error
color.Red("a")`,
    "dup2 covers them all": `early := os.Stdout
syscall.Dup2(int(os.Stderr.Fd()), int(os.Stdout.Fd()))
fmt.Fprintln(early, "a")
color.Red("a")
${SAY}`,
  }),
)("%s", (_, body) => expectReports({ "main.go": main(body) }));

test("a saved stream that goes to the transport is no leak", () =>
  expectReports({
    "main.go": source(`func main() {
  protocol := os.Stdout
  os.Stdout = os.Stderr
  ${SAY}
  server.NewStdioServer(nil).Listen(nil, os.Stdin, protocol)
}`),
  }));

test("os is not imported where another file of the package declares that name", () =>
  expectReports({ "main.go": main(`${SAY} // report`), "system.go": source('const os = "linux"') }));

test("a logger that another command uses keeps its stream", () =>
  expectReports({
    "main.go": source(`func main() {
  log.SetOutput(os.Stdout) // report
  if os.Args[1] == "list" { log.Printf("a note"); return }
  server.ServeStdio(nil)
}`),
  }));
