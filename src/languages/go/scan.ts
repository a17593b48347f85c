import type { Scan } from "../../analysis/codebase.js";
import {
  ANSWERS_BY_NAME,
  CLIENT,
  HANDS_TO_SDK,
  OWN_TRANSPORT,
  SDK_MENTION,
  START,
  STDIN_MENTION,
} from "../../catalog/go/runtime.js";
import { JSON_RPC, maySpeakMcp, tellsMethodsApart } from "../../catalog/protocol.js";
import { directivesHintedIn } from "../../ir/directives.js";
import { withoutGoComments } from "../../tree-sitter/comments.js";
import { isProgram, nameOfImport, type Outline, outlineOf } from "./outline.js";
import { declaredIn, declaredNearby, SIBLING } from "./specifiers.js";

const CALLED = /(?<![\w.])(?:\w+\.)?\w+(?=[({])/g;

export function scan(source: string): Scan {
  const [text, outline] = [withoutGoComments(source), outlineOf(source)];
  const readsStdin = namesStdin(text);
  const usesSdk = SDK_MENTION.test(text);
  const answersMethods = tellsMethodsApart(text) || ANSWERS_BY_NAME.test(text);
  const isOwn = HANDS_TO_SDK.test(text) || OWN_TRANSPORT.test(text);
  const isLoop = isOwn || answersMethods || (maySpeakMcp(text) && !CLIENT.test(text));
  const isForSdk = usesSdk && START.test(text) && !isOwn;
  return {
    specifiers: [...calledIn(text, outline), ...outline.imports.map(({ path }) => path), SIBLING],
    mayAnchor: readsStdin || START.test(text),
    maySpawn: false,
    usesTransport: usesSdk || ((answersMethods || readsStdin) && JSON_RPC.test(text)),
    isProgram: isProgram(outline),
    answersMethods,
    readsStdinAs: !readsStdin || isForSdk ? undefined : isLoop ? "loop" : "stdin",
    directives: directivesHintedIn(source),
    traits: { outline: JSON.stringify(outline), speaksMcp: speaksMcp(source), namesStdin: namesStdin(source) },
  };
}

export function speaksMcp(text: string): boolean {
  return JSON_RPC.test(text) || SDK_MENTION.test(text);
}

export function namesStdin(text: string): boolean {
  return STDIN_MENTION.test(text);
}

/** The files that it calls into are nearer to it than the rest of their packages. */
function calledIn(text: string, { imports }: Outline): string[] {
  const paths = new Map(imports.map((each) => [nameOfImport(each), each.path]));
  return [...new Set(text.match(CALLED))].flatMap((callee) => {
    const [first = "", name] = callee.split(".");
    const path = paths.get(first);
    return name === undefined ? declaredNearby(first) : path?.includes("/") ? declaredIn(path, name) : [];
  });
}
