/** The functions of Kotlin's standard library and of its coroutines that are lowered in place. */

/** A function that has run its lambda when it returns. */
export interface Inline {
  /** How the lambda gets the receiver, or the first argument if there is none. */
  subject?: "it" | "this";
  /** By default it runs once. With `caught`, what it throws is the result; with `each`, it runs for each element. */
  runs?: "maybe" | "caught" | "each";
  /** By default, what the lambda gives. */
  gives?: "subject" | "either" | "subject-or-null";
  /** What it calls on the subject afterwards. */
  finishes?: string;
  /** The subject is a new collection. */
  builds?: "list" | "dictionary";
}

export const INLINE: Readonly<Record<string, Inline>> = {
  let: { subject: "it" },
  also: { subject: "it", gives: "subject" },
  run: { subject: "this" },
  with: { subject: "this" },
  apply: { subject: "this", gives: "subject" },
  use: { subject: "it", finishes: "close" },
  takeIf: { subject: "it", gives: "subject-or-null" },
  takeUnless: { subject: "it", gives: "subject-or-null" },
  runCatching: { subject: "this", runs: "caught" },
  mapCatching: { subject: "it", runs: "caught" },
  onSuccess: { subject: "it", runs: "maybe", gives: "subject" },
  onFailure: { runs: "maybe", gives: "subject" },
  getOrElse: { runs: "maybe", gives: "either" },
  ...each<Inline>("forEach forEachIndexed forEachLine collect collectLatest", { subject: "it", runs: "each" }),
  useLines: { subject: "it" },
  repeat: { runs: "each" },
  buildList: { subject: "this", builds: "list", gives: "subject" },
  buildSet: { subject: "this", builds: "list", gives: "subject" },
  buildMap: { subject: "this", builds: "dictionary", gives: "subject" },
  ...each("buildString synchronized withLock withPermit measureTime measureTimeMillis measureNanoTime", {}),
  ...each("runBlocking withContext coroutineScope supervisorScope withTimeout runInterruptible", {}),
  withTimeoutOrNull: { runs: "caught" },
};

/** The methods of collections and strings that do what one of Java's does, as far as values go. */
export const METHODS: Readonly<Record<string, string>> = {
  ...each("mapNotNull associateWith", "map"),
  ...each("first firstOrNull last lastOrNull single singleOrNull maxByOrNull minByOrNull", "find"),
  ...each(
    "filterNot filterValues filterKeys onEach sortedWith sortedBy sortedByDescending distinctBy associateBy",
    "filter",
  ),
  ...each("any all none", "anyMatch"),
  ...each("getValue", "get"),
  ...each("drop take", "slice"),
  getOrPut: "computeIfAbsent",
  plus: "concat",
  lowercase: "toLowerCase",
  uppercase: "toUpperCase",
  lineSequence: "lines",
};

/** Given one lambda, these are the library's even where a class has a method of their name. */
export const SCOPE_FUNCTION = /^(?:let|also|run|apply)$/;
/** These may be given a function in the place of a lambda. */
export const TAKES_FUNCTION = /^(?:let|also|apply|use|forEach)$/;

/** With no arguments, these give their receiver in another form. */
export const CONVERSION =
  /^(?:(?:to|as)(?:Mutable)?(?:List|Set|Map|Sequence|Iterable|TypedArray)|orEmpty|filterNotNull|filterIsInstance|getOrThrow|getOrNull|await)$/;
/** These take the element at their argument, or else the first. */
export const ELEMENT_AT = /^(?:first(?:OrNull)?|getOrNull|elementAt(?:OrNull)?)$/;
export const LIST_MAKER =
  /^(?:(?:list|set|array|sequence|mutable(?:List|Set)|arrayList|hashSet)Of(?:NotNull)?|empty(?:List|Set|Array)|Pair)$/;
export const MAP_MAKER = /^(?:(?:m|mutableM|hashM|linkedM)apOf|emptyMap)$/;
/** The type of a map, or a function that gives one. */
export const MAP_SOURCE = /^(?:\w*[mM]apOf|(?:Mutable|\w*Hash|Tree|empty|build|to)?Map|associate(?:By|With)?)$/;
export const THROWING = /^(?:error|TODO)$/;

function each<Value>(names: string, value: Value): Record<string, Value> {
  return Object.fromEntries(names.split(" ").map((name) => [name, value]));
}
