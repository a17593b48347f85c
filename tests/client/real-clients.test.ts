/** Each mistake is reported and does the harm that its message names. Without it, neither happens. */
import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { createProject, lint } from "../support/project.ts";
import { run } from "../support/run.ts";

const SDKS = [
  [1, "sdk/client/index.js", "sdk/client/stdio.js"],
  [2, "client", "client/stdio"],
];

describe.each(SDKS)("with version %i of the SDK", (major, clientModule, transportModule) => {
  /** Lints a host and runs it. The host gives its `outcome`. */
  async function tryHost(body, { does = [], options = "", command = process.execPath } = {}) {
    const args = [path.join(import.meta.dirname, "server.js"), ...does];
    const root = createProject({
      "host.mjs": `
        import { setTimeout as sleep } from "node:timers/promises";
        import { Client } from "@modelcontextprotocol/${clientModule}";
        import { StdioClientTransport } from "@modelcontextprotocol/${transportModule}";
        const client = new Client({ name: "host", version: "1" });
        const transport = new StdioClientTransport({ ...${JSON.stringify({ command, args })}, ${options} });
        const call = (name, timeout = 60_000) =>
          client.callTool({ name }, ${major === 1 ? "undefined, " : ""}{ timeout }).then(() => "answered", ({ message }) => message);
        let outcome;
        ${body}
        console.log(JSON.stringify({ outcome }));
        if (transport.pid) try { process.kill(transport.pid, "SIGKILL"); } catch {}
        process.exit(0);`,
    });
    fs.symlinkSync(path.join(import.meta.dirname, "node_modules"), path.join(root, "node_modules"), "junction");
    const reports = (await lint(root, { presets: ["client", "recommended"] })).map(
      ({ ruleId, messageId }) => `${ruleId.split("/")[1]} ${messageId}`,
    );
    const { status, stdout, stderr } = run(root, process.execPath, ["host.mjs"]);
    return { reports, ...(status === 0 ? JSON.parse(stdout.trim().split("\n").at(-1)) : { crash: stderr }) };
  }

  const CONNECT = "await client.connect(transport);";
  const WORK = 'outcome = await call("work");';
  /** For a call that no wait would help. */
  const WORK_IN_VAIN = 'outcome = await call("work", 1500);';
  const HEALTHY = { reports: [], outcome: "answered" };
  const TIMED_OUT = expect.stringMatching(/timed out/);
  const PIPE = 'stderr: "pipe"';

  test("a transport that is started twice is refused", async () => {
    expect(await tryHost(`await transport.start(); outcome = await client.connect(transport).catch(String);`)).toEqual({
      reports: ["no-manual-transport-start startedTwice"],
      outcome: expect.stringMatching(/already started/),
    });
    expect(await tryHost(CONNECT + WORK)).toEqual(HEALTHY);
  });

  test("a sleep in place of await runs on before the handshake ends", async () => {
    const look =
      "await sleep(10); outcome = [!!client.getServerCapabilities(), (await client.listTools()).tools.length];";
    expect(await tryHost(`client.connect(transport); ${look}`, { does: ["dawdle"] })).toEqual({
      reports: ["require-awaited-connect floating"],
      outcome: [false, major === 1 ? 2 : 0],
    });
    expect(await tryHost(CONNECT + look, { does: ["dawdle"] })).toEqual({ reports: [], outcome: [true, 2] });
  });

  test("a failed start that nothing waits for ends the host", async () => {
    const guarded = (connect) =>
      tryHost(`try { ${connect} await sleep(30_000); } catch { outcome = "caught"; }`, { command: "./missing" });
    expect(await guarded("void client.connect(transport);")).toEqual({
      reports: ["require-awaited-connect floating"],
      crash: expect.stringContaining("ENOENT"),
    });
    expect(await guarded(CONNECT)).toEqual({ reports: [], outcome: "caught" });
  });

  test("a handler that drops errors hides what version 1 says of a lost reply", async () => {
    const listen = (handler) =>
      tryHost(
        `const seen = []; client.onerror = ${handler}; ${CONNECT} outcome = [await call("work", 3000), ...seen];`,
        { does: ["glue"] },
      );
    expect(await listen("() => {}")).toEqual({ reports: ["no-swallowed-errors everything"], outcome: [TIMED_OUT] });
    expect(await listen("(error) => error instanceof SyntaxError || seen.push(error.name)")).toEqual({
      reports: ["no-swallowed-errors syntaxErrors"],
      outcome: [TIMED_OUT],
    });
    expect(await listen("(error) => seen.push(error.name)")).toEqual({
      reports: [],
      outcome: major === 1 ? [TIMED_OUT, "SyntaxError"] : [TIMED_OUT],
    });
  });

  test("a pipe that nothing reads blocks the server", async () => {
    const does = ["flood"];
    expect(await tryHost(CONNECT + WORK_IN_VAIN, { does, options: PIPE })).toEqual({
      reports: ["no-unread-stderr unread"],
      outcome: TIMED_OUT,
    });
    expect(await tryHost(`transport.stderr.resume(); ${CONNECT}${WORK}`, { does, options: PIPE })).toEqual(HEALTHY);
    expect(await tryHost(CONNECT + WORK, { does, options: 'stderr: "ignore"' })).toEqual(HEALTHY);
  });

  test("failing on stderr output refuses a healthy server", async () => {
    const listen = (body) =>
      tryHost(`transport.stderr.on("data", (text) => { ${body} }); ${CONNECT}${WORK}`, {
        does: ["greet"],
        options: PIPE,
      });
    expect(await listen("throw new Error(`Refused: ${text}`);")).toEqual({
      reports: ["no-stderr-as-failure failure"],
      crash: expect.stringContaining("Refused: Started"),
    });
    expect(await listen('if (text.includes("FATAL")) throw new Error(text);')).toEqual(HEALTHY);
  });

  test("removing the listeners of the process's stdout loses every reply", async () => {
    expect(await tryHost(`${CONNECT} transport._process.stdout.removeAllListeners(); ${WORK_IN_VAIN}`)).toEqual({
      reports: ["no-remove-all-listeners replies"],
      outcome: TIMED_OUT,
    });
  });

  test("removing the listeners of the process loses onclose", async () => {
    const quit = (step) =>
      tryHost(`
        outcome = "open";
        client.onclose = () => (outcome = "closed");
        ${CONNECT} ${step}
        await new Promise((resolve) => (transport._process.on("close", resolve), call("quit")));`);
    expect(await quit("transport._process.removeAllListeners();")).toEqual({
      reports: ["no-remove-all-listeners close"],
      outcome: "open",
    });
    expect(await quit("")).toEqual({ reports: [], outcome: "closed" });
  });

  test("removing the listeners of stderr loses only other code's", async () => {
    const body = `
      transport.stderr.on("data", () => {});
      ${CONNECT}
      transport.stderr.removeAllListeners();
      outcome = [transport.stderr.listenerCount("data"), await call("work")];`;
    expect(await tryHost(body, { does: ["log"], options: PIPE })).toEqual({
      reports: ["no-remove-all-listeners others"],
      outcome: [0, "answered"],
    });
  });

  test.each([
    "await client.close(); await transport.close();",
    "await Promise.all([transport.close(), client.close()]);",
  ])("closing both does no harm: %s", async (closing) => {
    const body = `
        outcome = [];
        client.onerror = (error) => outcome.push(error.message);
        const closed = new Promise((resolve) => (client.onclose = () => resolve(outcome.push("closed"))));
        ${CONNECT} ${closing} await closed;`;
    expect(await tryHost(body)).toEqual({ reports: [], outcome: ["closed"] });
  });
});
