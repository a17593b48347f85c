import ts from "typescript";
import { indexedArrays } from "./indexed-arrays.js";

/** Does what `tsc` does, which takes no transformers. */
export function compile() {
  const { fileNames, options, errors } = ts.getParsedCommandLineOfConfigFile("tsconfig.json", {}, ts.sys);
  const program = ts.createProgram(fileNames, options);
  const before = [indexedArrays(program.getTypeChecker())];
  const problems = [
    ...errors,
    ...ts.getPreEmitDiagnostics(program),
    ...program.emit(undefined, undefined, undefined, false, { before }).diagnostics,
  ];
  if (problems.length > 0) throw new Error(ts.formatDiagnostics(problems, ts.createCompilerHost(options)));
}
