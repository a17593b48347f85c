/** Finds the project's own servers behind the names that they have once they are built or installed. */
import path from "node:path";
import { UNKNOWN } from "../../../catalog/launch/files.js";
import { APPLICATION_JAR } from "../../../catalog/launch/images.js";
import { MCP_PART, MCP_WORD } from "../../../catalog/launch/shell.js";
import { PYPROJECT } from "../../../catalog/python/files.js";
import { scriptsIn } from "../../../languages/python/scripts.js";
import { MANIFEST } from "../../../workspace/manifest.js";
import type { Passage } from "../passage.js";
import { candidatesOf } from "../paths.js";
import type { Process } from "../process.js";
import type { Word } from "../words.js";
import type { Workspace } from "../workspace.js";
import { hasServerIn } from "./compiled.js";

/** `name = module:function`, in a list or a section of `console_scripts`. */
const SETUP_SCRIPT = /(?<![\w.-])([\w.-]+) *= *([\w.]+):\w/g;

/** A package's `bin`, or a console script. */
export function isOwnCommand(workspace: Workspace, name: string, args: readonly Word[]): boolean {
  // Where MCP is one subcommand, `start` and `serve` are others.
  const isOtherCommand =
    /^[a-z]/.test(args[0]?.value ?? "") &&
    ![name, ...args.map(({ value }) => value)].some((word) => MCP_WORD.test(word));
  if (isOtherCommand && workspace.hasFile(MCP_PART)) return false;

  const isConsoleScript = (pyproject: Passage): boolean =>
    workspace
      .derive(pyproject, consoleScriptsIn)
      .some((script) => script.name === name && workspace.servesFrom("python", pyproject.file, script.at));
  const isSetupScript = ({ value }: Passage): boolean =>
    [...value.matchAll(SETUP_SCRIPT)].some(
      ([, script, module = ""]) => script === name && isOwnModule(workspace, module),
    );
  return (
    binsNamed(workspace, name).some((file) => workspace.isServer(file)) ||
    workspace.named(PYPROJECT).some(isConsoleScript) ||
    [...workspace.named("setup.py"), ...workspace.named("setup.cfg")].some(isSetupScript)
  );
}

/** The programs that an installed command starts at. For a console script that is its manifest. */
export function entriesOfCommand(workspace: Workspace, name: string | undefined): string[] {
  if (name === undefined) return [];
  const manifests = workspace
    .named(PYPROJECT)
    .filter((pyproject) => workspace.derive(pyproject, consoleScriptsIn).some((script) => script.name === name));
  return [...binsNamed(workspace, name), ...manifests.map(({ file }) => file)];
}

function binsNamed(workspace: Workspace, name: string): string[] {
  return workspace.named(MANIFEST).flatMap((manifest) => {
    const folder = path.dirname(manifest.file);
    const { bin, name: packageName } = workspace.manifestOf(folder);
    const bins = typeof bin === "string" ? { [path.basename(String(packageName))]: bin } : (Object(bin) as object);
    return Object.entries(bins).flatMap(([command, file]) =>
      command === name ? path.resolve(folder, String(file)) : [],
    );
  });
}

function consoleScriptsIn({ value }: Passage): { name: string; at: number }[] {
  return scriptsIn(value).map(({ name, spelling }) => ({ name, at: value.indexOf(spelling) }));
}

/** What `python -m` is given. It may be installed from any folder that is no package itself. */
export function isOwnModule(workspace: Workspace, module: string): boolean {
  const stem = module.replaceAll(".", "/");
  return workspace.serversIn("python").some((entry) => {
    const end = [`/${stem}.py`, `/${stem}/__main__.py`].find((each) => `/${entry}`.endsWith(each));
    return (
      end !== undefined && !workspace.has(path.join(workspace.root, `/${entry}`.slice(0, -end.length), "__init__.py"))
    );
  });
}

/** The top level of `Main.kt` is the class `MainKt`. */
export function isOwnClass(workspace: Workspace, name: string): boolean {
  const stem = `/${name.replaceAll(".", "/")}`;
  const ends = [`${stem}.java`, `${stem.replace(/Kt$/, "")}.kt`];
  return workspace.serversIn("java").some((entry) => ends.some((end) => `/${entry}`.endsWith(end)));
}

/** A jar that a server's module builds. An image may get it by other ways, and there its name has to tell. */
export function isOwnJar(process: Process, jar: string): boolean {
  const { workspace } = process.launch;
  const hasServer = (folder: string): boolean => hasServerIn(workspace, "java", folder);
  const modules = candidatesOf(process, jar).flatMap(
    (file) =>
      /^(.*?)\/(?:target|build\/(?:libs|quarkus-app))\/(?!dependency\/|lib\/)/.exec(`/${workspace.label(file)}`)?.[1] ??
      [],
  );
  if (modules.length > 0) return modules.some((module) => hasServer(path.join(workspace.root, module, "src/main")));
  const name = path.basename(jar);
  return (
    !!process.mount && (APPLICATION_JAR.test(name) || name.includes(UNKNOWN)) && hasServer(process.mount.files.context)
  );
}
