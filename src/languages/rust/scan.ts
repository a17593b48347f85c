import type { Scan } from "../../analysis/codebase.js";
import { JSON_RPC, maySpeakMcp, tellsMethodsApart } from "../../catalog/protocol.js";
import { CLIENT, SDK_CRATE } from "../../catalog/rust/runtime.js";
import { directivesHintedIn } from "../../ir/directives.js";
import { withoutRustComments } from "../../tree-sitter/comments.js";

/** The modules at the start of a path. */
const MODULE_PATH = /(?<![\w:])[a-z_]\w*(?:::[a-z_]\w*)*(?=::)/g;
const MODULE = /(?:#\[path\s*=\s*"([^"]*)"\]\s*(?:pub\S*\s+)?)?\bmod\s+(?:r#)?(\w+)\s*;/g;
/** It ends at the first brace that starts a line. */
const TEST_MODULE = /^#\[cfg\(test\)\]\s*mod\s+\w+\s*\{[ \t]*\r?\n[^]*?(?:^\}|(?![^]))/gm;

export function scan(source: string): Scan {
  const text = withoutRustComments(source).replace(TEST_MODULE, "");
  const modules = modulesIn(text);
  const readsStdin = /\bstdin\(\)/.test(text);
  const answersMethods = tellsMethodsApart(text);
  const usesSdk = SDK_CRATE.test(text);
  const isLoop =
    answersMethods || ((maySpeakMcp(text) || (usesSdk && /\bstdout\(\)/.test(text))) && !CLIENT.test(text));
  return {
    specifiers: [...new Set([...modules, ...(text.match(MODULE_PATH) ?? [])])],
    mayAnchor: readsStdin || /\bstdio\b|Stdio\w*Transport/.test(text),
    maySpawn: false,
    usesTransport: usesSdk || (answersMethods && JSON_RPC.test(text)) || (readsStdin && JSON_RPC.test(text)),
    isProgram: /\bfn\s+main\s*\(/.test(text),
    answersMethods,
    readsStdinAs: !readsStdin ? undefined : isLoop ? "loop" : "stdin",
    directives: directivesHintedIn(source),
    traits: { modules: modules.join(), speaksMcp: speaksMcp(source) },
  };
}

export function speaksMcp(source: string): boolean {
  return JSON_RPC.test(source) || SDK_CRATE.test(source);
}

/** The specifiers of the modules that the text declares, and that have files of their own. */
export function modulesIn(text: string): string[] {
  return Array.from(text.matchAll(MODULE), ([, file, name]) => specifierOfModule(name as string, file));
}

export function specifierOfModule(name: string, file: string | undefined): string {
  return file === undefined ? `self::${name}` : `./${file}`;
}
