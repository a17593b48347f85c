import type { Codebase } from "./codebase.js";
import type { Edge, Module, Node } from "./graph.js";
import type { Linker } from "./linker.js";
import { Program } from "./program.js";
import { type Anchor, CONSTRUCTOR, isHolder, type Mark } from "./summary.js";
import { WHILE_SERVING } from "./truth.js";

type Start = Omit<Edge, "from" | "at">;

/** Finds the programs that serve stdio. */
export class Servers {
  readonly programs: Program[] = [];
  /** Files that do not parse, though they may start a server or lead to one. */
  readonly brokenStarts: string[] = [];
  readonly #linker: Linker;
  readonly #codebase: Codebase;
  readonly #anchors = new Map<Mark, Node>();

  constructor(linker: Linker, entries: readonly string[]) {
    this.#linker = linker;
    this.#codebase = linker.codebase;
    const sources = this.#codebase.files.filter(
      (file) => this.#codebase.roleOf(file) !== "test" || entries.includes(file),
    );

    this.#findAnchors(sources.filter((file) => this.#codebase.scanOf(file).mayAnchor));
    this.#findPrograms([...this.#anchors.keys()], entries);
    const spawns = this.#findWrappers(
      sources.filter((file) => this.#codebase.scanOf(file).maySpawn && this.#canBeEntry(file)),
    );
    if (spawns.length > 0) this.#findPrograms(spawns, []);
    for (const entry of entries) if (!this.#programOf(entry)) this.programs.push(this.#wholeFile(linker.module(entry)));
  }

  #findAnchors(files: string[]): void {
    const modules = files.map((file) => this.#linker.module(file));
    this.brokenStarts.push(
      ...modules
        .filter(({ isBroken, file }) => isBroken && this.#codebase.scanOf(file).usesTransport)
        .map(({ file }) => file),
    );
    const marks = modules.flatMap(marksOf);
    const packagesWith = (test: (mark: Mark) => boolean): Set<string> =>
      new Set(marks.filter(([mark]) => test(mark)).map(([, node]) => this.#codebase.packageOf(node.module.file)));
    const withStdio = packagesWith(
      (mark) => mark.kind === "anchor" && (mark.form === "transport" || mark.form === "loop"),
    );
    const withHttp = packagesWith(({ kind }) => kind === "http");

    const counts = ({ form }: Anchor, { file }: Module): boolean => {
      if (form === "transport" || form === "loop") return true;
      if (form === "spawn" || withStdio.has(this.#codebase.packageOf(file))) return false;
      if (form === "stdin")
        return [...this.#linker.imports.below([file])].some(
          (other) => this.#linker.module(other).summary.answersMethods,
        );
      return form === "transport-value" || !withHttp.has(this.#codebase.packageOf(file));
    };
    for (const [mark, node] of marks)
      if (mark.kind === "anchor" && counts(mark, node.module)) this.#anchors.set(mark, node);
  }

  /** A spawn is an anchor if it runs one of the servers found so far. */
  #findWrappers(files: string[]): Mark[] {
    if (this.programs.length === 0) return [];
    const isServer = (file: string): boolean => this.#programOf(file) !== undefined;
    const spawns = files
      .flatMap((file) => marksOf(this.#linker.module(file)))
      .filter(
        ([mark, { module }]) =>
          mark.kind === "anchor" &&
          mark.programs?.some((pattern) => this.#codebase.matching(pattern, module.file).some(isServer)),
      );
    for (const [mark, node] of spawns) this.#anchors.set(mark, node);
    return spawns.map(([mark]) => mark);
  }

  #findPrograms(marks: Mark[], named: readonly string[]): void {
    const nodes = marks.map((mark) => this.#anchors.get(mark) as Node);
    const anchorFiles = new Set(nodes.map(({ module }) => module.file));
    const importers = [...this.#linker.imports.above(anchorFiles)];
    const declared = new Set([...named, ...this.#codebase.declaredPrograms]);
    const isReached = (node: Node): boolean => this.programs.some(({ spine }) => spine.anchors.has(node));

    // A computed import is in no scan, so a declared program may reach an anchor without being among its importers.
    const candidates = importers.filter(
      (file) => anchorFiles.has(file) || declared.has(file) || this.#canBeEntry(file),
    );
    for (const file of candidates) if (declared.has(file)) this.#add(this.#run(file));
    if (!nodes.every(isReached))
      for (const file of declared) if (!candidates.includes(file)) this.#add(this.#run(file));

    const reachedByDeclared = new Set(nodes.filter(isReached));
    const tops = candidates.filter((file) => declared.has(file) || this.#isTop(file));
    for (const program of tops.filter((file) => !declared.has(file)).map((file) => this.#run(file))) {
      const isNew = [...program.spine.anchors.keys()].some((node) => !reachedByDeclared.has(node));
      // A tool that imports the server for a constant, and starts it by accident, is not a server.
      if (isNew || program.spine.stepsOf(program.entry.nodes[0]).some(({ at }) => at >= 0)) this.#add(program);
    }
    this.brokenStarts.push(
      ...tops.filter(
        (file) => this.#linker.module(file).isBroken && (declared.has(file) || reachedByDeclared.size === 0),
      ),
    );

    for (const node of nodes) {
      const above = isReached(node) ? new Set() : this.#linker.imports.above([node.module.file]);
      const callers = tops.filter((file) => above.has(file)).map((file) => this.#linker.module(file));
      // Guards are read from names, so one that keeps a declared program from its server was misread.
      for (const module of callers)
        if (declared.has(module.file) && !this.#programOf(module.file))
          this.#addIfReaches(this.#start(module, [], true), node);
      for (const module of callers) if (!isReached(node)) this.#addIfReaches(this.#fromExports(module), node);
      if (!isReached(node)) this.#addIfReaches(this.#fromExports(node.module), node);
      if (!isReached(node)) this.#addIfReaches(this.#fromExports(node.module, node), node);
    }
  }

  #canBeEntry(file: string): boolean {
    return this.#codebase.roleOf(file) === "source" || this.#codebase.declaredPrograms.includes(file);
  }

  #isTop(file: string): boolean {
    const isImported = this.#linker.imports
      .importersOf(file)
      .some((importer) => importer !== file && this.#canBeEntry(importer));
    return !isImported || this.#linker.isProgram(file) || this.#linker.module(file).summary.isProgram;
  }

  #programOf(file: string): Program | undefined {
    return this.programs.find(({ entry }) => entry.file === file);
  }

  #add(program: Program): void {
    if (!program.serves) return;
    const known = this.programs.findIndex(({ entry }) => entry === program.entry);
    this.programs.splice(known < 0 ? this.programs.length : known, 1, program);
  }

  #addIfReaches(program: Program, anchor: Node): void {
    if (program.spine.anchors.has(anchor)) this.programs.push(program);
  }

  #run(file: string): Program {
    return this.#start(this.#linker.module(file), []);
  }

  /** A library: its user calls the exports that lead to an anchor, which are like the commands of a program. */
  #fromExports(module: Module, anchor?: Node): Program {
    const callsOf = (node: Node): Start[] => {
      if (!isHolder(node.unit)) return [{ to: node, how: "call", role: "command" }];
      const members = this.#linker.membersOf(node).filter(({ to }) => !isHolder(to.unit));
      const isOwn = members.some(({ to }) => to.unit.marks.some((mark) => this.#anchors.has(mark)));
      const role = isOwn ? undefined : "command";
      return [
        { to: node, how: "mention", role },
        ...members.map(({ to, name }): Start => ({ to, how: "call", role: name === CONSTRUCTOR ? role : "command" })),
      ];
    };
    const exported = this.#linker.membersOf(module.namespace).map(({ to }) => to);
    return this.#start(module, [...exported, ...(anchor ? [anchor] : [])].flatMap(callsOf));
  }

  /** A file that the settings name, with no anchor behind it: all that it exports runs. */
  #wholeFile(module: Module): Program {
    return this.#start(module, [{ to: module.namespace, how: "open" }]);
  }

  #start(entry: Module, starts: Start[], ignoresGuards = false): Program {
    const folders = new Set(
      [...this.#anchors.values()].flatMap(({ module }) =>
        this.#isInPackageOf(module, entry) ? module.summary.loadsFolders : [],
      ),
    );
    const loaded = [...folders].flatMap((folder) =>
      [`./${folder}/*`, `dist/${folder}/*`].flatMap((pattern) => this.#linker.matching(pattern, entry)),
    );
    const root = this.#linker.createRoot(entry, [
      { to: entry.nodes[0], how: "call" },
      ...starts,
      ...[...new Set(loaded)].flatMap(({ nodes, namespace }): Start[] => [
        { to: nodes[0], how: "call" },
        { to: namespace, how: "pass", role: "request" },
      ]),
    ]);
    return new Program(this.#linker, root, WHILE_SERVING, (mark) => this.#anchors.has(mark), ignoresGuards);
  }

  #isInPackageOf(module: Module, entry: Module): boolean {
    return this.#codebase.packageOf(module.file) === this.#codebase.packageOf(entry.file);
  }
}

function marksOf({ nodes }: Module): [Mark, Node][] {
  return nodes.flatMap((node) => node.unit.marks.map((mark): [Mark, Node] => [mark, node]));
}
