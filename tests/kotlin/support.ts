import { expectMarkedReports } from "../support/marked.ts";

export const PRESETS = { presets: ["kotlin", "java"] };
export const SDK = "import io.modelcontextprotocol.kotlin.sdk.server.*";
export const SERVE = "StdioServerTransport(System.`in`.asSource().buffered(), System.out.asSink().buffered())";
export const MAIN = "src/main/kotlin/acme/Main.kt";

/** By names such as `acme/Main.kt`, whose folder is the package. Any other file is kept as it is. */
export function sources(files) {
  return Object.fromEntries(
    Object.entries(files).map(([name, code]) => {
      const [, folder, extension] = /^([a-z/]+)\/[A-Z]\w*\.(kt|java)$/.exec(name) ?? [];
      if (!folder || folder.startsWith("src/")) return [name, code];
      return [
        `src/main/${extension === "kt" ? "kotlin" : "java"}/${name}`,
        `package ${folder.replaceAll("/", ".")}; ${code}\n`,
      ];
    }),
  );
}

/** A program that does its work and then serves. */
export const main = (work, declarations = "", imports = "") => ({
  "acme/Main.kt": `${SDK}\n${imports}\nfun main(args: Array<String>) {\n${work}\n${SERVE}\n}\n${declarations}`,
});

export const expectReports = (files, options) => expectMarkedReports(sources(files), { ...PRESETS, ...options });
