import type { Module, Node } from "./graph.js";
import type { Linker } from "./linker.js";
import { isStartup, type Program } from "./program.js";
import type { Use } from "./summary.js";
import type { Start } from "./verdict.js";

type Load = Extract<Use, { kind: "load" }>;

/** The places in one module where a program starts serving. A wrapper's spawn is left out: the child serves. */
export function startsIn(linker: Linker, program: Program, module: Module): Start[] {
  const marks = [...program.spine.anchors].flatMap(([node, found]) => (node.module === module ? found : []));
  const firstImport = linker.edgesOf(program.entry.nodes[0])[0];
  return marks.flatMap((mark) => {
    if (mark.kind !== "anchor" || mark.form === "spawn") return [];
    const covered = [...program.coveredWhileServing];
    return {
      start: mark.start,
      end: mark.end,
      entry: linker.codebase.label(program.entry.file),
      runsFirst:
        module === program.entry || (firstImport?.to === module.nodes[0] && importsNoPackage(linker, program.entry)),
      covered,
      loadedBefore: covered.length > 0 ? loadedBeforeRedirect(linker, program) : undefined,
      hoistsImports: linker.codebase.hoistsImports(module.file),
    };
  });
}

function loadsOf(linker: Linker, { unit }: Node): Load[] {
  return unit.uses.filter((use): use is Load => use.kind === "load" && !linker.codebase.isBuiltin(use.module));
}

function importsNoPackage(linker: Linker, module: Module): boolean {
  return loadsOf(linker, module.nodes[0]).every((load) => linker.imported(load.module, module));
}

/** A module that is loaded with no redirect in force, and has no part in setting one up. */
function loadedBeforeRedirect(linker: Linker, program: Program): string | undefined {
  for (const [node, visits] of program.walk.visits) {
    for (const load of loadsOf(linker, node)) {
      const at = load.isStatic ? linker.positionOfImport(node.module, load.at) : load.at;
      const isEarly = visits.some(
        (visit) => isStartup(visit.mode) && program.liveOf(visit).has(at) && program.coveredAt(visit, at).size === 0,
      );
      if (
        isEarly &&
        !linker.imported(load.module, node.module)?.nodes.some((other) => program.coverage.redirects(other))
      )
        return load.module;
    }
  }
  return undefined;
}
