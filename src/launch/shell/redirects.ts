import type * as Bash from "unbash";
import type { Edit } from "../../writes/write.js";
import type { Merge, Site } from "../flow.js";
import type { Passage } from "../passage.js";
import { remedyOf, type Streams } from "../process.js";
import { editsOf } from "../words.js";

const DEVICES: ReadonlyMap<string, number> = new Map([
  ["/dev/stdin", 0],
  ["/dev/stdout", 1],
  ["/dev/stderr", 2],
]);

/** `>(tee log)` passes on to the stdout that it inherits. */
const TEE = /^>\(\s*tee\b[^>|]*\)$/;

/** The streams of a command after its redirects. `site` is that command. */
export function redirected(
  streams: Streams,
  redirects: readonly Bash.Redirection[],
  source: Passage,
  site: Site,
): Streams {
  if (redirects.length === 0) return streams;
  const result = new Map(streams);
  for (const redirect of redirects) {
    const copied = copiedBy(redirect);
    const target = copied === undefined ? undefined : result.get(copied);
    for (const descriptor of descriptorsOf(redirect)) {
      if (!target) result.delete(descriptor);
      else result.set(descriptor, descriptor === 2 && target === "stdout" ? mergeOf(redirect, source, site) : target);
    }
  }
  return result;
}

export function setsStdout(redirect: Bash.Redirection): boolean {
  return descriptorsOf(redirect).includes(1);
}

/** `>&2` goes before the other redirects, so that a `2>&1` among them follows it. */
export function toStderr(source: Passage, redirects: readonly Bash.Redirection[], end: number): Edit | undefined {
  const own = redirects.findLast(setsStdout);
  if (own) return source.edit([own.pos, own.end], ">&2");
  const [first] = redirects;
  return first ? source.edit([first.pos, first.pos], ">&2 ") : source.edit([end, end], " >&2");
}

function descriptorsOf({ descriptor, operator }: Bash.Redirection): number[] {
  if (descriptor) return descriptor.type === "FileDescriptor" ? [descriptor.value] : [];
  return operator.startsWith("<") ? [0] : operator.startsWith("&") ? [1, 2] : [1];
}

/** The descriptor that a redirect makes a copy of. */
function copiedBy(redirect: Bash.Redirection): number | undefined {
  if (redirect.type !== "Redirect" || !redirect.target) return undefined;
  const { value, text } = redirect.target;
  if (TEE.test(text)) return 1;
  const number = (redirect.operator.endsWith("&") ? /^(\d+)-?$/ : /^\/(?:dev|proc\/self)\/fd\/(\d+)$/).exec(value)?.[1];
  return number === undefined ? DEVICES.get(value) : Number(number);
}

function mergeOf(redirect: Bash.Redirection, source: Passage, command: Site): Merge {
  const { pos, end } = redirect;
  const label = source.value.slice(pos, end);
  const site = { ...command, label, range: source.locate([pos, end]) };
  if (redirect.operator.startsWith("&")) return { site, remedy: undefined };
  if (label.endsWith(")"))
    return { site, remedy: remedyOf("Add >&2.", editsOf(source.edit([end - 1, end - 1], " >&2")), true) };
  const start = source.value[pos - 1] === " " ? pos - 1 : pos;
  return { site, remedy: remedyOf(`Remove ${label}.`, editsOf(source.edit([start, end], "")), true) };
}
