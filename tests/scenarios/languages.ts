import { CSharpPrinter } from "./csharp.ts";
import { GoPrinter } from "./go.ts";
import { JavaPrinter } from "./java.ts";
import { JavaScriptPrinter } from "./javascript.ts";
import { KotlinPrinter } from "./kotlin.ts";
import { PythonPrinter } from "./python.ts";
import { RustPrinter } from "./rust.ts";

/** `filesOf` prints a scenario as a project. */
export const LANGUAGES = [
  { name: "JavaScript", presets: ["recommended"], filesOf: (sources) => new JavaScriptPrinter().print(sources) },
  { name: "Python", presets: ["python"], filesOf: (sources) => new PythonPrinter().print(sources) },
  { name: "Java", presets: ["java"], filesOf: (sources) => new JavaPrinter().print(sources) },
  { name: "C#", presets: ["csharp"], filesOf: (sources) => new CSharpPrinter().print(sources) },
  { name: "Rust", presets: ["rust"], filesOf: (sources) => new RustPrinter().print(sources) },
  { name: "Go", presets: ["go"], filesOf: (sources) => new GoPrinter().print(sources) },
  { name: "Kotlin", presets: ["kotlin"], filesOf: (sources) => new KotlinPrinter().print(sources) },
];
