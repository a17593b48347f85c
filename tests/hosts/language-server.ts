import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";
import { hostPackage } from "./support.ts";

const rpc = createRequire(import.meta.url)("vscode-jsonrpc/node");

/** Starts the ESLint language server that editors use, and speaks to it as one does. */
export async function openEditor(root) {
  const server = spawn(
    process.execPath,
    [hostPackage("vscode-langservers-extracted/bin/vscode-eslint-language-server"), "--stdio"],
    { cwd: root },
  );
  const connection = rpc.createMessageConnection(server.stdout, server.stdin);
  const folder = { name: "project", uri: pathToFileURL(root).href };
  const settings = {
    validate: "on",
    run: "onType",
    nodePath: null,
    workspaceFolder: folder,
    workingDirectory: { mode: "location" },
    experimental: {},
    problems: {},
    rulesCustomizations: [],
    codeActionOnSave: { mode: "all" },
    codeAction: { disableRuleComment: { enable: true, location: "separateLine" }, showDocumentation: { enable: true } },
  };
  const edits = [];
  connection.onRequest((method, parameters) => {
    if (method === "workspace/applyEdit")
      return {
        applied:
          edits.push(
            ...Object.values(parameters.edit.changes ?? {}).flat(),
            ...(parameters.edit.documentChanges ?? []).flatMap((change) => change.edits),
          ) > 0,
      };
    return method === "workspace/configuration" ? parameters.items.map(() => settings) : null;
  });
  connection.listen();
  onTestFinished(() => void (connection.dispose(), server.kill()));

  const capabilities = { workspace: { configuration: true, applyEdit: true }, textDocument: { diagnostic: {} } };
  await connection.sendRequest("initialize", {
    processId: process.pid,
    rootUri: folder.uri,
    workspaceFolders: [folder],
    capabilities,
  });
  await connection.sendNotification("initialized", {});

  const documents = new Map();
  const uriOf = (file) => pathToFileURL(path.join(root, file)).href;
  return {
    pid: server.pid,

    /** Puts text in the file's buffer, unsaved, and returns its squiggles. */
    async type(file, text) {
      const version = (documents.get(file)?.version ?? 0) + 1;
      const textDocument = { uri: uriOf(file), version };
      documents.set(file, { version, text });
      if (version === 1)
        await connection.sendNotification("textDocument/didOpen", {
          textDocument: { ...textDocument, languageId: "javascript", text },
        });
      else await connection.sendNotification("textDocument/didChange", { textDocument, contentChanges: [{ text }] });
      return (await connection.sendRequest("textDocument/diagnostic", { textDocument })).items;
    },

    /** The text that the first code action with a matching title would give. */
    async act(file, diagnostics, title, only) {
      const parameters = {
        textDocument: { uri: uriOf(file) },
        range: diagnostics[0].range,
        context: { diagnostics, only },
      };
      const action = (await connection.sendRequest("textDocument/codeAction", parameters)).find((candidate) =>
        title.test(candidate.title),
      );
      if (action.command) await connection.sendRequest("workspace/executeCommand", action.command);
      return applyEdits(documents.get(file).text, action.edit?.documentChanges[0].edits ?? edits.splice(0));
    },
  };
}

function applyEdits(text, edits) {
  const offsetOf = ({ line, character }) => text.split(/(?<=\n)/, line).join("").length + character;
  const lastFirst = edits.toSorted((a, b) => offsetOf(b.range.start) - offsetOf(a.range.start));
  return lastFirst.reduce(
    (result, { range, newText }) =>
      result.slice(0, offsetOf(range.start)) + newText + result.slice(offsetOf(range.end)),
    text,
  );
}
