/** `cargo run`, `go run`, `dotnet run` and `gradle run`, and the programs that they build, wherever a launch is written. */
import { describe, expect, test } from "vitest";
import { javaServer } from "../cli/support.ts";
import { createProject } from "../support/project.ts";
import { configOf, entryOf, fixed, lintLaunch, placesOf } from "./support.ts";

const RUST_SERVER = "fn main() { rmcp::transport::stdio(); }";
const RUST = { "Cargo.toml": '[package]\nname = "notes"', "src/main.rs": RUST_SERVER };
const CRATES = {
  "Cargo.toml": '[workspace]\nmembers = ["api", "tool"]',
  "api/Cargo.toml": '[package]\nname = "api"\ndefault-run = "notes"\n[[bin]]\nname = "notes"\npath = "./src/main.rs"',
  "api/src/main.rs": RUST_SERVER,
  "api/src/bin/seed.rs": "fn main() {}",
  "tool/Cargo.toml": '[package]\nname = "tool"',
  "tool/src/main.rs": "fn main() {}",
};
const SUBCOMMAND = { ...RUST, "src/commands/mcp.rs": "" };

const GO_SERVER = `package main
import "github.com/mark3labs/mcp-go/server"
func main() { server.ServeStdio(server.NewMCPServer("notes", "1")) }`;
const GO = {
  "go.mod": "module example.com/acme/notes/v2\n",
  "main.go": GO_SERVER,
  "cmd/api/main.go": GO_SERVER,
  "cmd/seed/main.go": "package main\nfunc main() {}",
};

const PROJECT =
  '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><OutputType>Exe</OutputType></PropertyGroup></Project>';
const DOTNET = {
  "Api/Api.csproj": PROJECT.replace("<OutputType>", "<AssemblyName>Acme.Notes</AssemblyName><OutputType>"),
  "Api/Program.cs": `var builder = Host.CreateEmptyApplicationBuilder(null);
builder.Services.AddMcpServer().WithStdioServerTransport();
await builder.Build().RunAsync();`,
  "Seed/Seed.csproj": PROJECT,
  "Seed/Program.cs": "return 0;",
};
const SETTINGS = { ...DOTNET, "Api/Properties/launchSettings.json": {} };

const STDIN = 'tasks.named<JavaExec>("run") { standardInput = System.`in` }';
const DEAF = {
  "settings.gradle.kts": "",
  "api/build.gradle.kts": `// ${STDIN}`,
  "api/src/main/java/acme/Server.java": javaServer(),
  "tool/build.gradle.kts": STDIN,
};
const GRADLE = { ...DEAF, "api/build.gradle.kts": STDIN };
const KOTLIN = {
  "build.gradle.kts": STDIN,
  "src/main/kotlin/acme/Main.kt": `package acme
import io.modelcontextprotocol.kotlin.sdk.server.StdioServerTransport
fun main() { StdioServerTransport(System.\`in\`.asSource().buffered(), System.out.asSink().buffered()) }`,
};

describe("an entry", () => {
  test.each([
    ["cargo run --release", RUST],
    ["go run ./cmd/api", GO],
    ["dotnet Api/bin/Acme.Notes.dll", SETTINGS],
    ["dotnet run --project Api --no-build", DOTNET],
    ["dotnet run --project Seed --no-build", SETTINGS],
    ["dotnet run --project Api --no-build --no-launch-profile", SETTINGS],
    ["dotnet run --project Api --no-build -v q", SETTINGS],
    ["dotnet run --project Api -v:quiet --no-build", SETTINGS],
    ["./gradlew :api:run --quiet", GRADLE],
    ["gradle -q -p api run", GRADLE],
    ["gradle -q :api:run", { ...DEAF, "buildSrc/src/main/kotlin/app.gradle.kts": STDIN }],
    ["gradle :api:run", { ...GRADLE, "gradle.properties": "org.gradle.logging.level=quiet" }],
    ["gradle -Dorg.gradle.logging.level=quiet :api:run", GRADLE],
    ["gradle -q -p /srv/other run", DEAF],
  ])("is clean: %s", async (line, files) => {
    expect(await lintLaunch(createProject({ ...configOf(line), ...files }))).toEqual([]);
  });

  test.each([
    [
      "dotnet run --no-build --project Api/Api.csproj",
      "dotnet run --verbosity=quiet --no-build --project Api/Api.csproj",
      SETTINGS,
    ],
    [
      "dotnet run --no-build --project Api -- -v q",
      "dotnet run --verbosity=quiet --no-build --project Api -- -v q",
      SETTINGS,
    ],
    ["cmd /c gradlew.bat :api:run", "cmd /c gradlew.bat -q :api:run", GRADLE],
    ["sh -c 'echo up; cargo run'", "sh -c 'echo up >&2; cargo run'", RUST],
    ["sh -c 'cargo build && cargo run 2>&1'", "sh -c 'cargo build && cargo run'", RUST],
  ])("is fixed: %s", async (line, expected, files) => {
    const { mcpServers } = JSON.parse(await fixed({ ...configOf(line), ...files }, ".mcp.json"));
    expect(mcpServers.notes).toEqual(entryOf(expected));
  });

  test.each([
    ["dotnet run --project Api -- --no-build", "builds first", DOTNET],
    ["dotnet run --project Api --no-build -v m", "launch settings", SETTINGS],
    ["gradle -q :api:run", "empty stdin", DEAF],
    ["gradle :api:run --info", "in place of --info", GRADLE],
  ])("is reported with no fix: %s", async (line, words, files) => {
    const messages = await lintLaunch(createProject({ ...configOf(line), ...files }), { fix: true });
    expect(messages).toMatchObject([{ message: expect.stringContaining(words) }]);
  });

  test("in a README leads to the project by a placeholder", async () => {
    const page = (line) => `\`\`\`json\n${JSON.stringify(configOf(line)[".mcp.json"])}\n\`\`\`\n`;
    const files = { ...GRADLE, "README.md": page("/path/to/notes/gradlew -p /path/to/notes :api:run") };
    const messages = await lintLaunch(createProject(files), { presets: ["launch", "markdown"] });
    expect(messages).toMatchObject([{ file: "README.md", fix: { text: '"-q", ' } }]);
  });
});

describe("a script that nothing names", () => {
  const placesWith = async (files, command) =>
    placesOf(await lintLaunch(createProject({ ...files, "run.sh": `#!/bin/sh\necho up\n${command}\n` })));

  test.each([
    ["exec cargo +nightly run --release -- --verbose", RUST],
    ['exec "$(dirname "$0")/target/release/notes"', RUST],
    ["cargo run -p api", CRATES],
    ["cargo r --bin notes", CRATES],
    ["cargo run --manifest-path api/Cargo.toml", CRATES],
    ["cargo run -- mcp", SUBCOMMAND],
    ["go run .", GO],
    ["go run -tags fts ./cmd/api", GO],
    ["go -C cmd/api run main.go", GO],
    ["exec bin/notes", GO],
    ["exec ./api", GO],
    ["dotnet run --project Api --no-build", DOTNET],
    ["exec dotnet out/Acme.Notes.dll", DOTNET],
    ["./gradlew -q :api:run", GRADLE],
    ["exec api/build/install/api/bin/api", GRADLE],
    ["java -jar build/libs/notes.jar", KOTLIN],
    ["java -cp 'lib/*' acme.MainKt", KOTLIN],
  ])("starts the server with %s", async (command, files) => {
    expect(await placesWith(files, command)).toEqual(["run.sh:2:1"]);
  });

  test.each([
    ["cargo build", RUST],
    ["cargo run -- --transport http", RUST],
    ["cargo run --example demo", RUST],
    ["cargo run -p tool", CRATES],
    ["cargo run -p api --bin seed", CRATES],
    ["cargo run -- serve", SUBCOMMAND],
    ["target/debug/notes", SUBCOMMAND],
    ["go run ./cmd/seed", GO],
    ["go run example.com/other@latest", GO],
    ["dotnet run --project Seed", DOTNET],
    ["dotnet run --project Api --transport http", DOTNET],
    ["./gradlew :tool:run", GRADLE],
    ["./gradlew :api:run --args='--port 80'", GRADLE],
  ])("does not with %s", async (command, files) => {
    expect(await placesWith(files, command)).toEqual([]);
  });

  test("is fixed on the launcher's line", async () => {
    const files = { ...GRADLE, "bin/run.sh": "#!/bin/sh\n./gradlew :tool:run\nexec ./gradlew :api:run\n" };
    expect(await fixed(files, "bin/run.sh")).toBe("#!/bin/sh\n./gradlew :tool:run >&2\nexec ./gradlew -q :api:run\n");
  });
});

describe("an image", () => {
  const APP = "FROM base\nWORKDIR /app\nCOPY . .\n";
  const ENTRY = { "entry.sh": '#!/bin/sh\necho up\nexec "$@"\n' };

  test.each([
    ['CMD ["./gradlew", ":api:run"]', DEAF, ["Dockerfile:4"]],
    ['ENTRYPOINT ["dotnet", "run", "--project", "Api"]', DOTNET, ["Dockerfile:4"]],
    ['ENTRYPOINT ["dotnet", "run", "--project", "Seed"]', DOTNET, []],
    ['CMD ["cargo", "run"]', RUST, []],
    ['ENTRYPOINT ["./entry.sh", "cargo", "run"]', RUST, ["entry.sh:2"]],
    ['ENTRYPOINT ["./entry.sh", "/usr/local/bin/notes"]', RUST, ["entry.sh:2"]],
    ['ENTRYPOINT ["./entry.sh", "go", "run", "."]', GO, ["entry.sh:2"]],
    ['ENTRYPOINT ["./entry.sh", "dotnet", "Acme.Notes.dll"]', DOTNET, ["entry.sh:2"]],
  ])("with %s", async (command, files, expected) => {
    const messages = await lintLaunch(createProject({ ...files, ...ENTRY, Dockerfile: APP + command }));
    expect(messages.map(({ file, line }) => `${file}:${line}`)).toEqual(expected);
  });
});
