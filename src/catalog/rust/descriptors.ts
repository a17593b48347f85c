/** `dup2` onto descriptor 1, in libc, nix and rustix, and the copies of stdout that undo it. */
import type { Behaviour } from "../behaviour.js";
import { argument, STDOUT, type Test } from "../leak.js";
import { STREAMS } from "./runtime.js";

/** Prints, loggers and children all write to descriptor 1, so this one redirect stops them. */
export const DESCRIPTOR = ["descriptor 1"];

/** A write to it is taken for the transport's. */
const SAVED = `${STREAMS}.stdout.saved`;
const FILE = "<file>()";
const CRATE = String.raw`^(?:(?:nix\.)?libc|nix\.(?:unistd|fcntl)|rustix\.(?:io|stdio|fs))\.`;
const inCrate = (names: string): RegExp => new RegExp(`${CRATE}(?:${names})$`);

const ELSEWHERE = argument(0, 2, new RegExp(`^${STREAMS}\\.stderr`), /^<file>/);

/** A descriptor that is not known to lead elsewhere may be the saved one. */
function movesStdout(api: RegExp, ...when: Test[]): Behaviour[] {
  return [
    { api, when: [...when, ELSEWHERE], redirects: { channels: DESCRIPTOR, to: argument(0) } },
    { api, when, unless: [ELSEWHERE], restores: DESCRIPTOR },
  ];
}

export const DESCRIPTORS: readonly Behaviour[] = [
  ...movesStdout(inCrate("dup2|dup3"), argument(1, STDOUT)),
  ...movesStdout(inCrate("dup2_stdout")),
  { api: inCrate("dup|fcntl|fcntl_dupfd_cloexec"), when: [argument(0, STDOUT)], gives: SAVED },
  { api: new RegExp(String.raw`^${STREAMS}\.stdout\.try_clone_to_owned$`), gives: SAVED },
  { api: inCrate("(?:raw_|take_)?stdout"), gives: `${STREAMS}.stdout` },
  { api: inCrate("(?:raw_|take_)?stderr"), gives: `${STREAMS}.stderr` },
  { api: /^(?:libc|nix|rustix|std)\b.*\.(?:open|create)$/, gives: FILE },
  { api: /\.(?:from_raw_fd|borrow_raw)$/, builtin: "same" },
  // It runs in the child, whose descriptors are its own.
  { name: /^pre_exec$/, role: "never" },
];

export const DESCRIPTOR_CONSTANTS: ReadonlyMap<string, string> = new Map(
  ["libc", "nix.libc"].flatMap((crate) => [
    [`${crate}.STDOUT_FILENO`, `${STREAMS}.stdout`],
    [`${crate}.STDERR_FILENO`, `${STREAMS}.stderr`],
  ]),
);
