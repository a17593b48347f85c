import { describe, expect, test } from "vitest";
import { applyFix, createProject } from "../support/project.ts";
import { read } from "../support/run.ts";
import { configOf, entryOf, expectMarked, fixed, lintLaunch, OWN_SERVER } from "./support.ts";

const manifest = (scripts, fields) => ({ "package.json": { name: "notes", scripts, ...fields } });
const START = { start: "node server.js" };

describe("an entry", () => {
  test.each([
    ["node server.js"],
    ["node --run start", manifest({ ...START, prestart: "echo skipped" })],
    ["node server.js --watch"],
    ["npx -y @acme/notes watch"],
    ["npx -y @acme/nodemon"],
    ["npx tsx server.ts watch"],
    ["npm exec -y notes"],
    ["npm -s --ignore-scripts start", manifest({ ...START, prestart: "echo skipped" })],
    ["pnpm dlx notes"],
    ["pnpm tsx server.ts", manifest(START)],
    ["bun run start", manifest(START)],
    ["uvx notes"],
    ["uv --directory . run --with mcp server.py"],
    ["python3 -m notes"],
    ["java -jar notes.jar"],
    ["dotnet run --no-build"],
    ["nodemon server.js --quiet"],
    ["docker run -i --rm -e TOKEN -v a:/b notes -t"],
    ["docker run --rm --interactive --tty=false notes"],
    ["docker run -ie TOKEN notes"],
    ["docker exec -i notes node server.js"],
    ["docker run ${FLAGS} notes"],
    ["docker mcp gateway run"],
    ["bash --noprofile -lc 'node server.js'"],
    ["bash -c 'source ~/.nvm/nvm.sh && nvm use 22 >/dev/null 2>&1 && node server.js'"],
    ["bash -c 'nvm use --silent && node server.js 2>/dev/null'"],
    ["sh -c 'tsc && node server.js'"],
    ["node server.js 2>&1"],
    ["make serve", { Makefile: "serve:\n\t@node server.js\n" }],
    ["run.cmd", { "run.cmd": "@echo off\r\nnode server.js\r\n" }],
    ["npm start", manifest(START, { packageManager: "npm@12.2.0" })],
    ["pnpm start", manifest(START, { packageManager: "pnpm@12.30.0+sha512.0" })],
    ["yarn start", manifest({ ...START, prestart: "echo skipped" }, { packageManager: "yarn@4.19.0" })],
    ["dotenvx run -- node server.js", manifest({}, { dependencies: { "@dotenvx/dotenvx": "^2.38.0" } })],
  ])("is clean: %s", async (line, files = {}) => {
    expect(await lintLaunch(createProject({ ...configOf(line), ...files }))).toEqual([]);
  });

  test.each([
    [{ url: "https://example.com/mcp" }],
    [{ httpUrl: "https://example.com/mcp" }],
    [{ type: "http" }],
    [{ type: "sse" }],
  ])("is clean when it is remote: %j", async (fields) => {
    expect(await lintLaunch(createProject(configOf("npm start", fields)))).toEqual([]);
  });

  test.each([
    ["npm --prefix /srv/notes run serve", "npm --silent --prefix /srv/notes run serve"],
    ["C:\\nodejs\\NPM.cmd start", "C:\\nodejs\\NPM.cmd --silent start"],
    ["npm start --loglevel warn", "npm start --loglevel silent"],
    ["npm --loglevel=error start", "npm --silent start"],
    ["cmd /c npm start", "cmd /c npm --silent start"],
    ["env DEBUG=1 pnpm --filter notes start", "env DEBUG=1 pnpm --silent --filter notes start"],
    ["yarn workspace notes start", "yarn --silent workspace notes start"],
    ["npx -y nodemon@3 server.js", "npx -y nodemon@3 -q server.js"],
    ["npx @dotenvx/dotenvx run -- node server.js", "npx @dotenvx/dotenvx run -q -- node server.js"],
    ["uv run make -C notes serve", "uv run make -s -C notes serve"],
    ["sh -c 'cd notes && npm start'", "sh -c 'cd notes && npm --silent start'"],
    ["bash -c 'nvm use 22 && node server.js'", "bash -c 'nvm use 22 >&2 && node server.js'"],
    ["'npm run serve'", "'npm --silent run serve'"],
    ["pnpm start", "pnpm --silent start", manifest(START, { packageManager: "pnpm@10.34.0" })],
    ["npm start", "npm --silent start", manifest(START, { packageManager: "pnpm@12.30.0" })],
  ])("is fixed: %s", async (line, expected, files = {}) => {
    const { mcpServers } = JSON.parse(await fixed({ ...configOf(line), ...files }, ".mcp.json"));
    expect(mcpServers.notes).toEqual(entryOf(expected));
  });

  test.each([
    ["docker run --rm notes", "docker run -i --rm notes"],
    ["docker run -it --rm notes", "docker run -i --rm notes"],
    ["docker run -t notes", "docker run -i notes"],
    ["podman container run -i --tty notes", "podman container run -i notes"],
    ["docker exec notes node server.js", "docker exec -i notes node server.js"],
    ["dotnet run --project notes", "dotnet run --no-build --project notes"],
    ["gradle -p /srv/notes run", "gradle -q -p /srv/notes run"],
    ["zsh -l -c 'node server.js'", "zsh -c 'node server.js'"],
    ["bash --login -c 'node server.js'", "bash --noprofile --login -c 'node server.js'"],
  ])("gets a suggestion: %s", async (line, expected) => {
    const root = createProject(configOf(line));
    const messages = await lintLaunch(root, { fix: true });
    expect(messages).toHaveLength(1);
    const { mcpServers } = JSON.parse(applyFix(read(root, ".mcp.json"), messages[0].suggestions[0].fix));
    expect(mcpServers.notes).toEqual(entryOf(expected));
  });

  test.each([
    ["./mvnw -q spring-boot:run", "Maven prints"],
    [
      "./gradlew -q :server:run",
      "Gradle gives the program an empty stdin",
      { "server/build.gradle": "", "settings.gradle": "" },
    ],
    ["gradle runServer", "Gradle prints its progress to stdout, and gives", { "build.gradle": "" }],
    ["dotnet watch --project notes", "dotnet watch builds"],
    ["npx tsx watch server.ts", "tsx watch takes"],
    ["node --watch-path src server.js", "node --watch prints"],
    ["cmd /c node server.js 2>&1", "2>&1 sends"],
    ["run.cmd", "run.cmd echoes", { "run.cmd": "node server.js\r\n" }],
    ["npm -s run dev", "In package.json, nodemon prints", manifest({ dev: "nodemon server.js" })],
    ["bin/run.zsh", "In bin/run.zsh, echo prints", { "bin/run.zsh": "#!/usr/bin/env zsh\necho hello\nexec notes\n" }],
    [
      "npm -s start",
      "In bin/run.command, echo",
      { ...manifest({ start: "bin/run.command" }), "bin/run.command": "#!/bin/sh\necho a\nnotes\n" },
    ],
  ])("gets advice: %s", async (line, fact, files = {}) => {
    const messages = await lintLaunch(createProject({ ...configOf(line), ...files }));
    expect(messages).toMatchObject([{ file: ".mcp.json", ruleId: "mcp-stdio/no-noisy-launcher" }]);
    expect(messages[0].message.slice(0, fact.length)).toBe(fact);
    expect(messages[0].fix ?? messages[0].suggestions).toBeUndefined();
  });

  test("is reported on its command", async () => {
    const text = '{ "mcpServers": { "notes": {\n"args": ["start"],\n"command": "npm" } } }';
    expect(await lintLaunch(createProject({ ".mcp.json": text }))).toMatchObject([
      {
        line: 3,
        column: 12,
        endColumn: 17,
        message: "npm start prints lines of its own to stdout, in the launch of a stdio MCP server. Add --silent.",
      },
    ]);
  });
});

test("a watcher in a package script that no entry names is left to the people who run it", () =>
  expectMarked({ ...manifest({ dev: "nodemon server.js; true", start: "npm run dev" }), "server.js": OWN_SERVER }));

describe("in code", () => {
  const host = (code, from = "sdk/client/stdio.js") =>
    `import { StdioClientTransport } from "@modelcontextprotocol/${from}";\n${code}`;

  test.each(["sdk/client/stdio.js", "client/stdio"])("the transport of %s is read", (from) =>
    expectMarked({
      "host.ts": host(
        `
        new StdioClientTransport({ command: "npm", args: ["start"] }); // fix
        const command = process.platform === "win32" ? "npm.cmd" : "npm";
        new StdioClientTransport({ command, args: ["run", script] }); // fix
        const options = { command: "yarn", args: ["start"] } as const; // fix
        new StdioClientTransport({ ...options, cwd });
        new StdioClientTransport({ command: process.execPath, args: ["--watch", file] }); // report
        export const shared = ["start"];
        new StdioClientTransport({ command: "npm", args: shared }); // report

        new StdioClientTransport({ command: "npm", args: ["-s", "start"] });
        new StdioClientTransport({ command: "npm", args: ["start"], env: { npm_config_loglevel: "silent" } });
        new StdioClientTransport({ command: "npm", args: unknown });
        new StdioClientTransport({ command: "docker", args: ["run", ...flags, "notes"] });
        new StdioClientTransport({ command: isDev ? "npm" : "node", args: isDev ? ["-s", "start"] : ["server.js"] });
        const built = ["run", "notes"];
        built.splice(1, 0, "-i");
        new StdioClientTransport({ command: "docker", args: built });
        new StdioClientTransport(settings);
        spawn({ command: "npm", args: ["start"] });`,
        from,
      ),
    }),
  );

  test("another class of that name is not", () =>
    expectMarked({
      "host.js":
        'import { StdioClientTransport } from "./own.js";\nnew StdioClientTransport({ command: "npm", args: ["start"] });',
    }));

  test("the fix keeps the quotes", async () => {
    const code = (args) => host(`// é😀\nnew StdioClientTransport({ command: 'npm', args: [${args}] });`);
    expect(await fixed({ "host.js": `\uFEFF${code("'start'")}` }, "host.js")).toBe(
      `\uFEFF${code("'--silent', 'start'")}`,
    );
  });

  test("a script that it names is a wrapper", () =>
    expectMarked({
      "src/host.js": host(
        'import path from "node:path";\nnew StdioClientTransport({ command: "bash", args: [path.join(root, "run.sh")] });',
      ),
      "run.sh": "echo hello # fix\nexec notes",
    }));
});
