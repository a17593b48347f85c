/** Dockerfiles. No engine runs here, so what an image does rests on Docker's reference. */
import { describe, expect, test } from "vitest";
import { createProject } from "../support/project.ts";
import { read } from "../support/run.ts";
import { configOf, fixed, lintLaunch, OWN_SERVER } from "./support.ts";

const ENTRYPOINT = '#!/bin/sh\necho up\nexec "$@"\n';
const PROJECT = {
  "package.json": { name: "notes", type: "module", scripts: { start: "node dist/server.js" } },
  "src/server.ts": OWN_SERVER,
  "src/site.ts": "app.use(pages);",
  "docker/entry.sh": ENTRYPOINT,
};
const EITHER = { "src/server.ts": `if (isHttp) app.listen(port);\n${OWN_SERVER}` };
const SERVE = 'CMD ["node", "dist/server.js"]';
const APP = "FROM node\nWORKDIR /app\nCOPY . .";
const WRAPPED = `${APP}\nENTRYPOINT ["docker/entry.sh"]`;
const ECHO = ["docker/entry.sh:2"];

async function reported(dockerfile, files = {}) {
  const messages = await lintLaunch(createProject({ ...PROJECT, Dockerfile: dockerfile, ...files }));
  return messages.map(({ file, line }) => `${file}:${line}`);
}

describe("an entrypoint is found", () => {
  test.each(
    Object.entries({
      "from the working folder": `${WRAPPED}\n${SERVE}`,
      "by its absolute path": `${APP}\nENTRYPOINT ["/app/docker/entry.sh", "node", "/app/dist/server.js"]`,
      "under another name, on the PATH": `${APP}\nCOPY --chmod=755 docker/entry.sh /usr/local/bin/start\nENTRYPOINT ["start"]\n${SERVE}`,
      "in a folder that ENV adds to the PATH": `${APP}\nENV HOME_DIR=/opt/a\nENV PATH="$HOME_DIR/bin:\${PATH}"\nCOPY docker/ $HOME_DIR/bin\nENTRYPOINT ["entry.sh"]\n${SERVE}`,
      "by a glob": `${APP}\nADD ["docker/*.sh", "/"]\nENTRYPOINT ["sh", "/entry.sh"]\n${SERVE}`,
      "in a folder with no slash": `${APP}\nCOPY docker/entry.sh /bin\nENTRYPOINT ["/bin/entry.sh"]\n${SERVE}`,
      "behind tini and gosu": `${APP}\nENTRYPOINT ["/sbin/tini", "-g", "--", "gosu", "node", "./docker/entry.sh"]\n${SERVE}`,
      "in shell form": `${APP}\nENTRYPOINT exec docker/entry.sh \\\n  # The server\n  node dist/server.js\nCMD ["--port", "1"]`,
      "before a CMD in shell form": `${WRAPPED}\nCMD node dist/server.js`,
      "in a base stage": `${WRAPPED.replace("node", "node AS Base")}\nFROM base\n${SERVE}`,
      "in a stage that is not the last": `${WRAPPED.replace("node", "node AS stdio")}\n${SERVE}\nFROM stdio AS web\nCMD ["nginx"]`,
      "through a build stage": `ARG DIR=/srv
        from node as build
        workdir /build
        copy package.json ./
        copy src src
        copy docker scripts
        from node
        arg DIR
        workdir \${DIR}
        copy --from=build /build/dist ./lib
        copy --from=0 /build/scripts/entry.sh run
        entrypoint ["./run"]
        cmd ["node", "lib/server.js"]`,
      "with a backtick for an escape": `# escape=\`\n${APP}\nENTRYPOINT ["docker/entry.sh", \`\n  "node", "dist/server.js"]`,
      "with a BOM and CRLF": `\uFEFF# Café 😀\n${WRAPPED}\nCMD ["node", \\\n  "dist/server.js"]\n`.replaceAll(
        "\n",
        "\r\n",
      ),
      "when CMD only shows help": `${APP}\nENTRYPOINT ["docker/entry.sh", "node", "dist/server.js"]\nCMD ["--help"]`,
      "when a port is open that the server cannot use": `${WRAPPED}\nENV PORT=80\nEXPOSE 80\n${SERVE}`,
    }),
  )("%s", async (_, dockerfile) => {
    expect(await reported(dockerfile)).toEqual(ECHO);
  });

  test.each(["docker/Dockerfile", "Containerfile", "Dockerfile.alpine", "notes.dockerfile"])(
    "from %s",
    async (file) => {
      expect(await reported("", { [file]: `${WRAPPED}\n${SERVE}` })).toEqual(ECHO);
    },
  );

  test.each([
    'if [ "${1#-}" != "$1" ]; then set -- other "$@"; fi\nexec su-exec node "$@"',
    'set -- node dist/server.js\nexec "$@"',
    "cd dist\nexec node server.js",
    "exec su node -c 'node /app/dist/server.js'",
  ])("that goes on with %j", async (rest) => {
    expect(await reported(`${WRAPPED}\n${SERVE}`, { "docker/entry.sh": `#!/bin/sh\necho up\n${rest}` })).toEqual(ECHO);
  });

  test("with no extension", async () => {
    expect(await reported(`${APP}\nENTRYPOINT ["bin/run"]\n${SERVE}`, { "bin/run": ENTRYPOINT })).toEqual([
      "bin/run:2",
    ]);
  });
});

test.each(
  Object.entries({
    "another program": `${WRAPPED}\nCMD ["node", "dist/site.js"]`,
    "a flag for HTTP": `${WRAPPED}\nCMD node dist/server.js --transport=sse`,
    "a variable for HTTP": `${WRAPPED}\nENV A=1 MCP_TRANSPORT="streamable-http"\n${SERVE}`,
    "a switch for HTTP": `${WRAPPED}\nENV USE_HTTP true\n${SERVE}`,
    "a CMD that a later ENTRYPOINT resets": `${APP.replace("node", "node AS a")}\n${SERVE}\nFROM a\nENTRYPOINT ["docker/entry.sh"]`,
    "a CMD that an ENTRYPOINT in shell form ignores": `${APP}\nENTRYPOINT docker/entry.sh\n${SERVE}`,
    "a stage for development": `${APP.replace("node", "node AS dev")}\nCMD ["npm", "start"]\nFROM dev\n${SERVE}`,
    "a script from another image": `${APP}\nCOPY --from=other/image /docker/entry.sh /\nENTRYPOINT ["/entry.sh"]\n${SERVE}`,
    "output while building": `${APP}\nRUN docker/entry.sh npm start\nHEALTHCHECK CMD npm start\n${SERVE}`,
    "a silent npm": `${APP}\nENV NPM_CONFIG_LOGLEVEL=silent\nCMD ["npm", "start"]`,
    "a disable comment": `${APP}\n# eslint-disable-next-line mcp-stdio/no-noisy-launcher\nCMD ["npm", "start"]`,
    "broken lines": 'CMD [\nFROM\nCOPY\nENV\nARG\nWORKDIR\nCOPY <<A\nCMD ["',
  }),
)("an image is silent with %s", async (_, dockerfile) => {
  expect(await reported(dockerfile)).toEqual([]);
});

test.each(["Dockerfile.dev", "tests/Dockerfile", "Dockerfile.http", "site/Dockerfile"])(
  "%s is silent",
  async (file) => {
    const site = { "site/package.json": { scripts: { start: "node dist/server.js" } } };
    expect(await reported("", { ...site, [file]: `${APP}\nCMD ["npm", "start"]` })).toEqual([]);
  },
);

describe("a server that can serve HTTP too", () => {
  const NPM = `${WRAPPED}\nCMD ["npm", "start"]`;
  const BOTH = ["Dockerfile:5", ...ECHO];

  test.each([
    ["", BOTH],
    ["EXPOSE 80\nENV PORT=80 MODE=stdio", BOTH],
    ["EXPOSE 80", ECHO],
    ["EXPOSE 80\nENV PORT=80", []],
  ])("with %j", async (more, expected) => {
    expect(await reported(`${NPM}\n${more}`, EITHER)).toEqual(expected);
  });

  const FOR_HTTP = `${NPM}\nENV TRANSPORT=http`;

  test("leaves the script of an image for HTTP alone, though it names the server", async () => {
    expect(await reported(FOR_HTTP, { "docker/entry.sh": "#!/bin/sh\necho up\nexec node dist/server.js" })).toEqual([]);
  });

  test.each([
    ["docker run -i -e TRANSPORT=stdio ghcr.io/acme/notes:1", BOTH],
    ["docker run -i notes node dist/server.js --stdio", ECHO],
    ["docker run -i --entrypoint node -e TRANSPORT=stdio notes dist/server.js", []],
    ["docker run -i -e TRANSPORT=stdio other", []],
    ["docker run -it -e TRANSPORT=stdio notes", [".mcp.json:1", ...BOTH]],
  ])("is started by a client with %s", async (line, expected) => {
    expect(await reported(FOR_HTTP, configOf(line))).toEqual(expected);
  });
});

test("a server in the background is reported, with the output before it", async () => {
  const script = { "docker/entry.sh": '#!/bin/sh\necho up\n"$@" &\nwait $!' };
  expect(await reported(`${WRAPPED}\n${SERVE}`, script)).toEqual([...ECHO, "docker/entry.sh:3"]);
});

describe("a Dockerfile is fixed", () => {
  test.each([
    'CMD ["npm", «"--silent", »"start"]',
    'ENTRYPOINT [ "npm" ]\nCMD [ \\\n  # Café 😀\n  «"--silent", »"run", "start" ]',
    "CMD echo up« >&2» && \\\n  npm «--silent »start",
    'CMD ["sh", "-c", "echo \\"up\\"« >&2»; exec node dist/server.js"]',
    `SHELL ["bash", "-c"]\nENTRYPOINT pushd dist« >&2» && node server.js`,
    `COPY <<'END' /run.sh\n#!/bin/sh\necho up« >&2»\nexec "$@"\nEND\nENTRYPOINT ["/run.sh"]\n${SERVE}`,
  ])("%j", async (marked) => {
    for (const lineEnd of ["\n", "\r\n"]) {
      const text = `${APP}\n${marked}\n`.replaceAll("\n", lineEnd);
      const result = await fixed({ ...PROJECT, Dockerfile: text.replace(/«.*?»/g, "") }, "Dockerfile");
      expect(result).toBe(text.replace(/[«»]/g, ""));
    }
  });

  test.each([
    ['ENTRYPOINT ["docker/entry.sh"]\nCMD ["npm", "start"]', 5],
    ['SHELL ["conda", "run", "sh", "-c"]\nCMD node dist/server.js', 4],
  ])("but not in words that have other readers: %j", async (rest, line) => {
    const root = createProject({ ...PROJECT, Dockerfile: `${APP}\n${rest}` });
    expect(await lintLaunch(root, { fix: true })).toMatchObject([{ file: "Dockerfile", line }]);
    expect(read(root, "Dockerfile")).toBe(`${APP}\n${rest}`);
  });
});

test("a source that is named after Dockerfiles keeps its language", async () => {
  const root = createProject({ "Dockerfile.js": "debugger;" });
  expect(await lintLaunch(root, { config: [{ rules: { "no-debugger": "error" } }] })).toHaveLength(1);
});

test.each(
  Object.entries({
    "10,000 instructions": Array.from({ length: 5000 }, (_, n) => `ENV A${n}=$A${n - 1}$A${n - 1}x\nCOPY a${n} b${n}/`),
    "stages that each copy the last twice": Array.from(
      { length: 3000 },
      (_, n) => `FROM a\nCOPY --from=${n} /a /b /\nCOPY --from=${n} / /`,
    ),
  }),
)("the print is found after %s", async (_, lines) => {
  const last = `FROM node\nCOPY --from=3000 / /\nWORKDIR /app\nCOPY . .\nENTRYPOINT ["docker/entry.sh"]\n${SERVE}`;
  expect(await reported(["FROM node", ...lines, last].join("\n"))).toEqual(ECHO);
});
