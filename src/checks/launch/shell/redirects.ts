import type * as Bash from "unbash";
import type { Edit, Remedy } from "../../../findings/finding.js";
import { type Merge, type Site, TO_STDERR } from "../flow.js";
import type { Passage } from "../passage.js";
import { isStdout, remedyOf, type Stream, type Streams } from "../process.js";
import { editsOf } from "../words.js";

const DEVICES: ReadonlyMap<string, number> = new Map([
  ["/dev/stdin", 0],
  ["/dev/stdout", 1],
  ["/dev/stderr", 2],
]);

/** `>(tee log)` passes on to the stdout that it inherits. */
const TEE = /^>\(\s*tee\b[^>|]*\)$/;
const TEE_TO_STDERR = /^>\(\s*tee\b[^>|]*>&2\s*\)$/;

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
      else if (descriptor === 2 && isStdout(target))
        result.set(2, mergeOf(redirect, source, site, isPlainMove(target, result)));
      else result.set(descriptor, target === "stdout" && isTee(redirect) ? "logged stdout" : target);
    }
  }
  return result;
}

/** Whether it sends stdout anywhere but to stderr, or stderr anywhere at all. */
export function divertsOutput(redirect: Bash.Redirection): boolean {
  return descriptorsOf(redirect).some(
    (descriptor) => descriptor === 2 || (descriptor === 1 && copiedBy(redirect) !== 2),
  );
}

/** Moves the stdout of a command that ends at `end`, and that inherits `streams`. */
export function toStderr(
  streams: Streams,
  redirects: readonly Bash.Redirection[],
  source: Passage,
  site: Site,
  end: number,
): Remedy | undefined {
  const own = redirects.findLast((redirect) => descriptorsOf(redirect).includes(1));
  const before = redirected(streams, own ? redirects.slice(0, redirects.indexOf(own)) : [], source, site);
  const isSafe = isPlainMove(before.get((own && copiedBy(own)) ?? 1), before);
  const [first] = redirects;
  let edit: Edit | undefined;
  if (own) edit = isTee(own) ? teeToStderr(own, source) : writeToStderr(source, own.pos, own.end, "");
  // It goes before the other redirects, so that a `2>&1` among them follows it.
  else edit = first ? writeToStderr(source, first.pos, first.pos, " ") : source.edit([end, end], " >&2");
  return remedyOf(TO_STDERR, editsOf(edit), isSafe);
}

/** Whether sending a stream's bytes to descriptor 2 takes them from no log, and gets them to the client's stderr. */
function isPlainMove(from: Stream | undefined, streams: Streams): boolean {
  const stderr = streams.get(2);
  // A merge is reported too, and gives stderr back.
  return (
    from !== "logged stdout" && (stderr === "stderr" || (typeof stderr === "object" && stderr.remedy?.isSafe === true))
  );
}

/** A number just before `>&2` would become its descriptor. */
function writeToStderr(source: Passage, start: number, end: number, gap: string): Edit | undefined {
  return source.edit([start, end], `${/\d/.test(source.value.charAt(start - 1)) ? " " : ""}>&2${gap}`);
}

function isTee(redirect: Bash.Redirection): boolean {
  return redirect.type === "Redirect" && TEE.test(redirect.target?.text ?? "");
}

/** The `tee` keeps its files. There is no edit if the brackets may hold more than that one command. */
function teeToStderr({ pos, end }: Bash.Redirection, source: Passage): Edit | undefined {
  return /\(.*[;&#]|\n/.test(source.value.slice(pos, end)) ? undefined : source.edit([end - 1, end - 1], " >&2");
}

function descriptorsOf({ descriptor, operator }: Bash.Redirection): number[] {
  if (descriptor) return descriptor.type === "FileDescriptor" ? [descriptor.value] : [];
  return operator.startsWith("<") ? [0] : operator.startsWith("&") ? [1, 2] : [1];
}

/** The descriptor that a redirect makes a copy of. */
function copiedBy(redirect: Bash.Redirection): number | undefined {
  if (redirect.type !== "Redirect" || !redirect.target) return undefined;
  const { value, text } = redirect.target;
  if (isTee(redirect)) return 1;
  if (TEE_TO_STDERR.test(text)) return 2;
  const number = (redirect.operator.endsWith("&") ? /^(\d+)-?$/ : /^\/(?:dev|proc\/self)\/fd\/(\d+)$/).exec(value)?.[1];
  return number === undefined ? DEVICES.get(value) : Number(number);
}

function mergeOf(redirect: Bash.Redirection, source: Passage, command: Site, isSafe: boolean): Merge {
  const { pos, end } = redirect;
  const label = source.value.slice(pos, end);
  const site = { ...command, label, range: source.locate([pos, end]) };
  if (redirect.operator.startsWith("&")) return { site, remedy: undefined };
  if (isTee(redirect)) return { site, remedy: remedyOf("Add >&2.", editsOf(teeToStderr(redirect, source)), isSafe) };
  // Before another redirect the space stays, or a number would become its descriptor.
  const start = source.value[pos - 1] === " " && !/[<>]/.test(source.value.charAt(end)) ? pos - 1 : pos;
  return { site, remedy: remedyOf(`Remove ${label}.`, editsOf(source.edit([start, end], "")), isSafe) };
}
