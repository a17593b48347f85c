import type { UnitTerms } from "./terms.js";

/**
 * What the reach engine knows of one source file, in any language. No syntax tree outlives its parse.
 * Every position is a UTF-16 offset, held in a field named `at`, `start` or `end`.
 */
export interface Summary {
  /** The first is the file's top level. */
  units: Unit[];
  exports: Map<string, Reference>;
  /** Specifiers of modules whose exports this one passes on whole. */
  reexports: string[];
  /** It asks whether it is the main module, so it is made to be run. */
  isProgram: boolean;
  /** It tells MCP methods such as `tools/list` apart by itself. */
  answersMethods: boolean;
  /** Folders, relative to the entry's, whose files a framework used here loads. */
  loadsFolders: string[];
  /** In its references, a name that a package does not export may be the module `package/name`. */
  namesSubmodules?: boolean;
  /** By the index of the unit. Only the files on the way to a write are asked, so the answer may take a second parse. */
  terms?: () => readonly (UnitTerms | undefined)[];
}

export interface Span {
  start: number;
  end: number;
}

/** Code that runs as a whole (a top level, a function), or a holder of such code (a class, an object, a list). */
export interface Unit extends Span {
  kind: "module" | "function" | "class" | "object";
  /** Shown in routes. */
  name?: string;
  /** What the code does, in evaluation order. For a holder: the holders that it extends or spreads. */
  uses: Use[];
  members: Member[];
  flow: Flow[];
  marks: Mark[];
  /** What a one-line helper returns, or an exported flag holds. */
  result?: Condition;
  /** Calling it returns before it has finished. */
  isAsync?: boolean;
  /** Not a real function but a captured one, such as `{ info: console.log }`: later redirects miss it. */
  isCapture?: boolean;
  /** A class that a framework drives, so that methods run though nothing names them. */
  isManaged?: boolean;
}

/** A unit of this file or another module's exports, followed along member names. */
export type Reference = { unit: number; path: string[] } | { module: string; path: string[] };

/** The export that stands for the whole module: CommonJS's `module.exports`. */
export const WHOLE_MODULE = "<module>";
/** The member that `new` runs. */
export const CONSTRUCTOR = "constructor";
/** A path step from a class to an object made from it. */
export const INSTANCE = "<instance>";
/** A path step from a class to `this`, which may be an instance of a subclass. */
export const SELF = "<self>";

/**
 * - `call`: runs here and now.
 * - `mention`: is only looked at; an object's members may now run by name.
 * - `pass`: is handed on; a function runs later.
 * - `open`: is handed to code that may run any of its members.
 */
export type How = "call" | "mention" | "pass" | "open";

/** What a function is registered as. A `callback` follows its registration soon: `then`, a timer, `listen`. */
export type Role = "request" | "shutdown" | "event" | "callback" | "command" | "route";

interface UseBase {
  at: number;
  how: How;
  role?: Role;
  /** The caller waits for an asynchronous callee. */
  isAwaited?: boolean;
  /** The call's arguments ask for an HTTP transport. */
  choosesHttp?: boolean;
}

export type Use = UseBase &
  (
    | { kind: "reference"; target: Reference }
    /** A property of an unknown object. A foreign one was made by a package. */
    | { kind: "name"; name: string; isForeign?: boolean }
    /**
     * Runs a module's top level. A static import runs before the importer's own code. An implied one is of a package
     * around the module that is meant, and has mostly run already.
     */
    | { kind: "load"; module: string; isStatic?: boolean; isImplied?: boolean }
    /** Loads every file that matches and, unless it is bare, uses its exports. See `PathPattern`. */
    | { kind: "load-matching"; pattern: PathPattern; isBare?: boolean }
  );

/** A path with `*` for each unknown piece. It is relative to the file if it starts with `.`, else to any folder. */
export type PathPattern = string;

export interface Member {
  /** None for a list element or a computed key: such a member runs whenever its holder is used. */
  name?: string;
  target: Reference;
  /** Set where the member is known to be registered, as by a decorator. */
  role?: Role;
}

/** A mark that `requires` a specifier counts only where that resolves: it depends on more than its file's text. */
export type Mark = { at: number; requires?: string } & (
  | Anchor
  /** Serving starts on an HTTP transport. */
  | { kind: "http" }
  /** An HTTP server starts to listen, so routes can run. */
  | { kind: "listen" }
  /** A command-line library runs the chosen command. */
  | { kind: "dispatch" }
  /** The process ends; cleanly if the code may be 0. */
  | { kind: "exit"; isClean: boolean }
  /** A top level lets other modules run. */
  | { kind: "await" }
  /** Named ways of writing stop, or go back to, reaching stdout. An imported redirect runs among the imports. */
  | { kind: "redirect" | "restore"; channels: string[]; isImported?: boolean }
);

/**
 * Where stdio serving starts, or may:
 * - `transport`: a library's transport is made or started.
 * - `loop`: the project reads and answers messages itself.
 * - `stdin`: stdin is read by lines; a loop if an imported file handles MCP methods.
 * - `spawn`: a child gets our stdout; a wrapper if one of `programs` is this project's server.
 * - `transport-value`, `framework-value`: used in an unknown way; the anchor if its package has no better one.
 */
export interface Anchor extends Span {
  kind: "anchor";
  form: "transport" | "loop" | "stdin" | "spawn" | "transport-value" | "framework-value";
  programs?: PathPattern[];
}

export interface Block extends Span {
  flow: Flow[];
}

export interface Arm extends Block {
  when?: Condition;
  /** `else` or `default`. */
  isOtherwise?: boolean;
}

export type Flow =
  /** The first arm whose test holds runs. In a `switch`, arms fall through and `break` leaves. */
  | (Span & { kind: "branch" | "switch"; arms: Arm[] })
  | (Block & { kind: "loop" })
  | (Span & { kind: "try"; body: Block; handlers: Block[]; finalizer?: Block })
  /** `at` is the end of the statement. `value` is the truthiness of a returned literal. */
  | { kind: "return" | "throw" | "break" | "continue"; at: number; value?: boolean };

/**
 * What a test asks. `command` is a test for a subcommand, or for a flag that is probably help or version; `help` is
 * surely one of those two; `main` asks whether this file is the program.
 */
export type Fact = "stdio" | "http" | "terminal" | "test" | "help" | "command" | "main";

/** A test, as far as it bears on serving. An unknown one is `undefined`. */
export type Condition =
  | { kind: "fact"; fact: Fact }
  | { kind: "not"; operand: Condition }
  | { kind: "all" | "any"; operands: (Condition | undefined)[] }
  /** The `result` of another unit, else the fallback. `at` is that of the call, if it is one. */
  | { kind: "result"; target: Reference; at?: number; fallback?: Condition };

/** Every unit has every field from the start, which keeps the walks fast. */
export function createUnit(kind: Unit["kind"], start: number, end: number, name?: string): Unit {
  return {
    kind,
    name,
    start,
    end,
    uses: [],
    members: [],
    flow: [],
    marks: [],
    result: undefined,
    isAsync: false,
    isCapture: false,
    isManaged: false,
  };
}

export function isHolder({ kind }: Unit): boolean {
  return kind === "class" || kind === "object";
}
