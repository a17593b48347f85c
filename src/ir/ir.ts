/**
 * The intermediate representation that every language is lowered to. It is plain data, with nothing of MCP in it.
 *
 * What is simplified away:
 * - A function is a flat list of instructions. Branches, loops and short circuits are jumps.
 * - An expression calls nothing: a call is an instruction, and its result a temporary.
 * - A promise, a task or a coroutine is the value that it gives.
 * - Arithmetic, prose and whatever a front end does not understand are `unknown` or `text`, and a large number an `amount`.
 * - Nothing holds a position. Those are in `Positions`, so moving text leaves a module equal to what it was.
 */

export interface Module {
  /** The first is the top level. */
  functions: Code[];
  exports: Map<string, Export>;
  /** The specifiers of modules whose exports this one passes on whole. */
  reexports: string[];
}

/** A variable of the top level, or another module, or one of that module's exports. */
export type Export = { slot: number } | { specifier: string; name?: string };

export interface Code {
  /** Shown in routes. */
  name: string | undefined;
  /** How many functions lie around it, counting the top level. */
  level: number;
  /** Each argument arrives in the temporary with its parameter's index. */
  parameters: Parameter[];
  instructions: Instruction[];
  isAsync: boolean;
  isGenerator: boolean;
  isGetter: boolean;
  annotations: Annotation[];
  directive: Directive | undefined;
}

export interface Parameter {
  name: string;
  /** `rest` takes the remaining positional arguments, and `keywords` the remaining named ones. */
  kind: "plain" | "this" | "rest" | "keyword" | "keywords";
  /** Where it tells overloads apart: one of `PLAIN_TYPES`, or the simple name of a class that no plain value has. */
  type?: string;
  /** It has a default, so an overload fits a call that leaves it out. */
  isOptional?: boolean;
  /** As the last parameter it takes a lambda after the parentheses, however many others the call leaves out. */
  isTrailing?: boolean;
}

export const PLAIN_TYPES = { string: "<string>", boolean: "<boolean>", number: "<number>" } as const;

/** A Java annotation, a JavaScript decorator or an `override` modifier: its simple name and the words that it is given. */
export interface Annotation {
  name: string;
  words: string[];
}

/** What a `mcp-stdio:` comment says of the code after it. */
export type Directive = "serving" | "not-serving";

export type Constant = string | number | boolean | null | undefined;

export interface Variable {
  kind: "variable";
  name: string;
  /** That of the function which declares it. */
  level: number;
  slot: number;
}

export interface Temporary {
  kind: "temporary";
  slot: number;
  /** The index of the call whose result it is. */
  call: number | undefined;
  /** For `transport ?? "stdio"`: the name of the value on the left. */
  name: string | undefined;
}

export interface Member {
  kind: "member";
  object: Expression;
  name: string;
  /** What the name means if the project gives the object no such member. Only other files can tell. */
  otherwise?: Expression;
  /** For a call, matches the modules that may export a function of this name, which takes the object first. */
  extendedBy?: string;
}

export type Expression =
  | { kind: "constant"; value: Constant }
  | { kind: "unknown" }
  /** A string of words for people, which nothing branches on. */
  | { kind: "text" }
  /** A large number, such as a size, a port or a timeout. */
  | { kind: "amount"; amount: number }
  | Variable
  | Temporary
  /** A name that the file does not declare. */
  | { kind: "global"; name: string }
  /** The exports of another module. If it `loads`, that module runs first; else it counts only if it has run. */
  | { kind: "import"; specifier: string; loads: boolean }
  /** The module itself: the holder of its `exports`, its dotted name, or whether it is the program. */
  | { kind: "module"; part: "holder" | "name" | "is-main" }
  | Member
  | { kind: "index"; object: Expression; key: Expression }
  | { kind: "function"; code: number }
  | { kind: "class"; name: string; bases: Expression[]; annotations: Annotation[] }
  /** A `record` has members; a `dictionary` has methods, and keeps its entries apart from them. */
  | { kind: "record" | "dictionary"; entries: Entry[] }
  | { kind: "list"; items: Argument[] }
  | { kind: "unary"; operator: UnaryOperator; operand: Expression }
  | { kind: "binary"; operator: BinaryOperator; left: Expression; right: Expression };

/**
 * - `truthy`, `falsy`, `present`, `defined`: the operand's values that are so. `present` is neither null nor undefined.
 * - `element`, `key`: what a loop over the operand takes.
 * - `default`: a module's default export.
 * - `entered`: what `with` gives, where no method of the project says.
 */
export type UnaryOperator =
  | "not"
  | "truthy"
  | "falsy"
  | "present"
  | "defined"
  | "is-absent"
  | "is-undefined"
  | "typeof"
  | "element"
  | "key"
  | "default"
  | "entered";

/** `typed` is the left value, declared to be of the class on the right. `other` is any operator that gives plain data. */
export type BinaryOperator = "equals" | "less" | "contains" | "is-a" | "concat" | "either" | "typed" | "other";

/** With no key, it is a spread. */
export interface Entry {
  key: Expression | undefined;
  value: Expression;
}

export interface Argument {
  value: Expression;
  name?: string;
  spread?: "positional" | "named";
}

export interface Call {
  kind: "call";
  result: number;
  callee: Expression;
  arguments: Argument[];
  /** What `super.name()` is called on. */
  receiver: Expression | undefined;
  /** `new`, the use of a decorator, or a call that `with` makes if the method exists. */
  form: "plain" | "new" | "decorator" | "optional";
  isAwaited: boolean;
  /** It stands in the body of a loop over a collection, under no further test: it runs for every element. */
  isForEach: boolean;
}

/** Runs a module, unless it has run. */
export interface Load {
  kind: "load";
  result: number;
  specifier: string;
  /** The export or submodule to take. */
  member: string | undefined;
  /** A `hoisted` one runs before the file's statements. An `erased` one is for types alone, and runs nothing. */
  form: "plain" | "hoisted" | "erased";
  /** It runs only if the build does, or does not, hoist imports. */
  ifHoisted: boolean | undefined;
}

/** Goes to `target` if the test's truth is `when`, and else to the next instruction. */
export interface Branch {
  kind: "branch";
  test: Expression;
  when: boolean;
  target: number;
}

/** An exception before `end` leads to the instructions from `target` up to `targetEnd`. */
export interface Try {
  kind: "try";
  end: number;
  target: number;
  targetEnd: number;
  isFinally: boolean;
}

export type Instruction =
  /** If it `isMention`, the analysis remembers that a stream or an option was named here. */
  | { kind: "assign"; target: Variable | Temporary; value: Expression; isMention: boolean }
  /** A definition is a member in the body of a class. */
  | { kind: "store"; object: Expression; key: Expression; value: Expression; isDefinition: boolean }
  /** The body of this class is complete. */
  | { kind: "declare"; value: Expression }
  | Call
  | Load
  | Branch
  | { kind: "jump"; target: number }
  /** The head of a loop, whose last instruction is at `end`. */
  | { kind: "loop"; end: number }
  | Try
  /** Ends a `finally`, and goes on only if the instruction at `after` ran. */
  | { kind: "resume"; after: number }
  /** Ends a `with`, whose header is the instructions from `start` up to `end`. */
  | { kind: "leave"; start: number; end: number }
  /** The instructions up to `end` are marked `not-serving`. */
  | { kind: "exclude"; end: number }
  /** One that `fails` gives its caller an error, where another language would throw. */
  | { kind: "return" | "yield"; value: Expression; fails?: boolean }
  /** `await` stands only at a top level, where it lets other modules run. */
  | { kind: "throw" | "await" };

/** Members that front ends give to a class, under names that no source can spell. */
export const CONSTRUCTOR = "<constructor>";
/** Sets an object's fields, before the constructor runs. */
export const INITIALISER = "<initialiser>";
/** The names of the fields that a generated constructor takes, in order. */
export const FIELD_ORDER = "<fields>";
/** The classes that the class's annotations name. */
export const ANNOTATED_WITH = "<annotated>";
/** Is called for a member that an object lacks, with its name. */
export const MISSING_MEMBER = "<missing>";
/** The names of the fields whose own members an object has too, as in Go. */
export const EMBEDDED = "<embedded>";
/** Lets an object be called. */
export const CALL = "<call>";
export const SETTER_PREFIX = "set ";

/** The few ways in which languages differ after lowering. */
export interface Semantics {
  /** A method takes its object as its first argument, not as `this`. */
  passesSelf: boolean;
  /** Reading a member that is not there gives `undefined`. Elsewhere it would fail, so the member came from out of sight. */
  hasUndefined: boolean;
  /** An empty list or dictionary is false. */
  isEmptyFalse: boolean;
  /** What a loop over a dictionary takes. With `values`, the front end makes up for the keys. */
  loopsOver: "keys" | "pairs" | "values";
  /** Of methods with one name, a call takes those with as many parameters as it has arguments. */
  hasOverloads: boolean;
  /** A member that a package lacks may be the module `package/member`. */
  hasSubmodules: boolean;
  /** A function is an object with one method, which may have any name. */
  hasFunctionalInterfaces: boolean;
}
