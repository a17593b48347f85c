/** Scripts that nothing names, and that start the project's server by the name that it has once it is installed. */
import { describe, expect, test } from "vitest";
import { createProject } from "../support/project.ts";
import { read, run, runCommand } from "../support/run.ts";
import { javaServer } from "../cli/support.ts";
import { lintLaunch, OWN_SERVER, placesOf } from "./support.ts";

const PYTHON_SERVER = `from mcp.server.fastmcp import FastMCP
def main():
    FastMCP("notes").run()
def migrate():
    pass
if __name__ == "__main__":
    main()
`;
const PYTHON = {
  "api/pyproject.toml":
    '[project.scripts]\nnotes-db = "notes.server:migrate"\n"notes.mcp" = "notes:main"\nnotes = "notes.server:main"\n',
  "api/src/notes/__init__.py": "from .server import main\n",
  "api/src/notes/__main__.py": "from .server import main\nmain()\n",
  "api/src/notes/server.py": PYTHON_SERVER,
};
const SETUP = {
  "setup.cfg": "[options.entry_points]\nconsole_scripts =\n  notes = app:main\n",
  "app.py": PYTHON_SERVER,
};
const NODE = { "package.json": { name: "@acme/notes", bin: "dist/index.js" }, "src/index.ts": OWN_SERVER };
const WITH_SUBCOMMAND = { ...NODE, "src/commands/mcp.ts": "" };
const JAVA = {
  "api/pom.xml": "<project/>",
  "api/src/main/java/acme/Server.java": javaServer(""),
  "tool/pom.xml": "<project/>",
};

const placesWith = async (files, command) =>
  placesOf(await lintLaunch(createProject({ ...files, "run.sh": `#!/bin/sh\necho up\n${command}\n` })));

test.each([
  ['exec python3 -u -m notes "$@"', PYTHON],
  ["/opt/venv/bin/python -um notes.server --verbose", PYTHON],
  ['exec "$PYTHON" -m notes', PYTHON],
  ["uv run --frozen -m notes", PYTHON],
  ["exec notes", PYTHON],
  ["exec uv run notes.mcp", PYTHON],
  ['"$VENV/bin/notes" --transport stdio', PYTHON],
  ["uvx --from . notes", PYTHON],
  ["mise exec python@3.12 -- notes", PYTHON],
  ["exec notes", SETUP],
  ["exec notes", NODE],
  ["exec notes start", NODE],
  ["exec notes mcp", WITH_SUBCOMMAND],
  ["npx -y @acme/notes@latest", NODE],
  ["exec java $JAVA_OPTS ${MORE:-} -jar api/target/notes-1.0.jar", JAVA],
  ["java -cp 'lib/*' acme.Server", JAVA],
])("%s starts the server", async (command, files) => {
  expect(await placesWith(files, command)).toEqual(["run.sh:2:1"]);
});

test.each([
  ["exec notes-db", PYTHON],
  ["exec notes export", PYTHON],
  ["python -m notes --http", PYTHON],
  ["python -m server", PYTHON],
  ["python -m pytest notes", PYTHON],
  ["python -m notes --generate-docs", PYTHON],
  ["timeout 3 python -m notes", PYTHON],
  ["exec notes-db", NODE],
  ["exec notes start", WITH_SUBCOMMAND],
  ["java -jar tool/target/tool.jar", JAVA],
  ["java -jar /opt/server.jar", JAVA],
  ["java -Dspring.profiles.active=sse -jar api/target/notes.jar", JAVA],
])("%s does not", async (command, files) => {
  expect(await placesWith(files, command)).toEqual([]);
});

describe("a bin with no extension", () => {
  const projectWith = (bin) =>
    createProject(
      {
        "package.json": { type: "module", bin: { notes: "bin/notes" } },
        "index.js": `const server = { connect() {} };\n${OWN_SERVER}`,
        "bin/notes": bin,
      },
      { installed: true },
    );

  test("is fixed if it is a shell script", () => {
    const root = projectWith('#!/usr/bin/env bash\necho up\nexec node "$(dirname "$0")/../index.js" "$@"\n');
    expect(run(root, "bash", ["bin/notes"])).toMatchObject({ status: 0, stdout: "up\n" });
    expect(runCommand(root, "check").status).toBe(1);
    expect(runCommand(root, "check", "--fix").status).toBe(0);
    expect(run(root, "bash", ["bin/notes"])).toEqual({ status: 0, stdout: "", stderr: "up\n" });
  });

  test("is read as JavaScript if a shell only hands it to Node", () => {
    const root = projectWith('#!/bin/sh\n":" //; exec node "$0" "$@"\nimport "../index.js";\nconsole.log("up");\n');
    expect(runCommand(root, "check", "--fix").status).toBe(0);
    expect(read(root, "bin/notes")).toContain('console.error("up")');
  });

  test("is no syntax error if it is in another language", () => {
    expect(runCommand(projectWith("#!/usr/bin/env python3\nimport os\n"), "check").status).toBe(0);
  });
});
