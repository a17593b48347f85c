import type { Codebase } from "./codebase.js";
import { memo } from "./collections.js";
import { type Edge, HOISTING, type MemberEdge, type Module, type Node } from "./graph.js";
import { Imports } from "./imports.js";
import { References } from "./references.js";
import { createUnit, type PathPattern, type Use } from "./summary.js";

/** Turns the uses in summaries into the edges of one graph, as far as anyone asks. */
export class Linker extends References {
  readonly imports: Imports;
  readonly #edges = new Map<Node, Edge[]>();
  readonly #memberEdges = new Map<Node, MemberEdge[]>();

  constructor(codebase: Codebase) {
    super(codebase);
    this.imports = new Imports(codebase);
  }

  /** In the order in which they run. */
  edgesOf(node: Node): Edge[] {
    let edges = this.#edges.get(node);
    if (!edges) {
      edges = [];
      for (const use of node.unit.uses) this.#link(node, use, edges);
      if (node.unit.kind === "module") edges.sort((a, b) => a.at - b.at);
      this.#edges.set(node, edges);
    }
    return edges;
  }

  membersOf(holder: Node): MemberEdge[] {
    return memo(this.#memberEdges, holder, () => {
      const { module, unit } = holder;
      const members =
        holder === module.namespace
          ? [...this.exportsOf(module)].map(([name, [source, target]]) => ({ name, source, target, role: undefined }))
          : unit.members.map(({ name, target, role }) => ({ name, source: module, target, role }));
      return members.flatMap(({ name, source, target, role }) => {
        const { node, isInstance } = this.follow(source, target);
        if (!node) return [];
        const edge = createEdge(holder, { at: 0, how: "pass", role }, node, name);
        edge.isInstance = isInstance;
        return edge as MemberEdge;
      });
    });
  }

  /** A node outside every file, which starts a program by its edges. */
  createRoot(entry: Module, edges: Omit<Edge, "from" | "at">[]): Node {
    const root = { module: entry, unit: createUnit("function", 0, edges.length) };
    this.#edges.set(
      root,
      edges.map((edge, at) => ({ ...edge, from: root, at })),
    );
    return root;
  }

  /** The modules that a computed path loads. A folder that holds the loader holds other things too. */
  matching(pattern: PathPattern, from: Module): Module[] {
    const files = this.codebase.matching(pattern, from.file);
    const isShared = files.includes(from.file);
    const isLoaded = (file: string): boolean =>
      this.codebase.roleOf(file) !== "test" &&
      !(isShared && (file === from.file || this.imports.importersOf(file).length > 0 || this.isProgram(file)));
    return files.filter(isLoaded).map((file) => this.module(file));
  }

  isProgram(file: string): boolean {
    return this.codebase.scanOf(file).hasHashbang || this.codebase.declaredPrograms.includes(file);
  }

  /** Where a static import runs in its file. */
  positionOfImport({ file }: Module, at: number): number {
    return this.codebase.hoistsImports(file) ? at - HOISTING : at;
  }

  #link(from: Node, use: Use, edges: Edge[]): void {
    const { module } = from;
    switch (use.kind) {
      case "name":
        edges.push(createEdge(from, use, undefined, use.name, use.isForeign));
        break;
      case "load": {
        const to = this.imported(use.module, module)?.nodes[0];
        const at = use.isStatic ? this.positionOfImport(module, use.at) : use.at;
        if (to)
          edges.push(
            Object.assign(createEdge(from, use, to), { at, isStatic: use.isStatic, isImplied: use.isImplied }),
          );
        break;
      }
      case "load-matching":
        for (const { nodes, namespace } of this.matching(use.pattern, module)) {
          edges.push(createEdge(from, use, nodes[0]));
          if (!use.isBare) edges.push({ ...createEdge(from, use, namespace), how: "open" });
        }
        break;
      case "reference": {
        const { through, node, names, isForeign, isInstance } = this.follow(module, use.target);
        for (const holder of through) edges.push(asMention(createEdge(from, use, holder)));
        if (node) {
          const edge = createEdge(from, use, node);
          edge.isInstance = isInstance;
          edges.push(edge);
        }
        for (const name of names) {
          const edge = createEdge(from, use, undefined, name, isForeign);
          edges.push(name === names.at(-1) ? edge : asMention(edge));
        }
      }
    }
  }
}

function asMention(edge: Edge): Edge {
  edge.how = "mention";
  return edge;
}

/** Every edge has every field from the start, which keeps the walks fast. */
function createEdge(
  from: Node,
  { at, how, role, isAwaited, choosesHttp }: Omit<Edge, "from">,
  to?: Node,
  name?: string,
  isForeign?: boolean,
): Edge {
  return {
    from,
    at,
    how,
    to,
    name,
    role,
    isInstance: false,
    isForeign,
    isStatic: false,
    isImplied: false,
    isAwaited,
    choosesHttp,
  };
}
