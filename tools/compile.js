import ts from "typescript";
import { indexedArrays } from "./indexed-arrays.js";
import { flattening } from "./flattening.js";
import { rewrite } from "./rewrite.js";

/** Does what `tsc` does, but for the rewrites. */
export function compile() {
  const { fileNames, options, errors } = ts.getParsedCommandLineOfConfigFile("tsconfig.json", {}, ts.sys);
  const written = ts.createProgram(fileNames, options);
  const stopAt = (problems) => {
    if (problems.length > 0) throw new Error(ts.formatDiagnostics(problems, ts.createCompilerHost(options)));
  };
  stopAt([...errors, ...ts.getPreEmitDiagnostics(written)]);
  stopAt(written.emit(undefined, undefined, undefined, true).diagnostics);

  const unchecked = { ...options, declaration: false, noCheck: true, noResolve: true, noLib: true, types: [] };
  const host = ts.createCompilerHost(unchecked);
  host.readFile = (name) => (fileNames.includes(name) ? speedUp(written, name) : ts.sys.readFile(name));
  const rewritten = ts.createProgram(fileNames, unchecked, host);
  stopAt([...rewritten.getSyntacticDiagnostics(), ...rewritten.emit().diagnostics]);
}

/** The text of one of the program's files, with the same meaning but faster while V8 has yet to optimise it. */
export function speedUp(program, name) {
  return rewrite(program.getSourceFile(name), program.getTypeChecker(), [indexedArrays, flattening]);
}
