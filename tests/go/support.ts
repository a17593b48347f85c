import { expectMarkedReports } from "../support/marked.ts";

export const PRESETS = { presets: ["go"] };
export const SERVE = "server.ServeStdio(s)";
export const SDK = "github.com/mark3labs/mcp-go/server";

/** The packages that a fixture may name without importing them. */
const KNOWN = [
  ...[
    "bufio",
    "encoding/json",
    "errors",
    "flag",
    "fmt",
    "io",
    "log",
    "log/slog",
    "net/http",
    "os",
    "os/exec",
    "reflect",
  ],
  ...["strings", "syscall", "github.com/fatih/color", "github.com/gin-gonic/gin", "github.com/rs/zerolog"],
  ...["github.com/sirupsen/logrus", "github.com/spf13/cobra", "github.com/urfave/cli/v2", "go.uber.org/zap"],
  ...["go.uber.org/zap/zapcore", "github.com/modelcontextprotocol/go-sdk/mcp", "example.com/notes/store", SDK],
];

/** A file of the package, which imports what its code uses. */
export function source(code, name = "main") {
  const isUsed = (path) => new RegExp(`(?<![\\w./])${path.replace(/\/v2$/, "").split("/").at(-1)}\\.[A-Z]`).test(code);
  const imports = KNOWN.filter(isUsed)
    .toSorted()
    .map((path) => `\t"${path}"\n`);
  return `package ${name}\n\n${imports.length > 0 ? `import (\n${imports.join("")})\n\n` : ""}${code}\n`;
}

export const main = (body, declarations = "") =>
  source(`var s = server.NewMCPServer("notes", "1")\n\nfunc main() {\n${body}\n${SERVE}\n}\n\n${declarations}`);

export function expectReports(files) {
  return expectMarkedReports({ "go.mod": "module example.com/notes\n", ...files }, PRESETS);
}
