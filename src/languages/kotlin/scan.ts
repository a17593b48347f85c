import type { Scan } from "../../analysis/codebase.js";

export function scan(_source: string): Scan {
  return {
    specifiers: [],
    mayAnchor: false,
    maySpawn: false,
    usesTransport: false,
    isProgram: false,
    answersMethods: false,
    readsStdinAs: undefined,
    directives: [],
  };
}
