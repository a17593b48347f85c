/** Finds the project's own servers behind what its compilers build. */
import path from "node:path";
import { DOTNET, GO, START_SCRIPT } from "../../../catalog/launch/build-tools.js";
import { COMPILED_MCP_PART, MCP_WORD } from "../../../catalog/launch/shell.js";
import { MANIFEST as CARGO_MANIFEST } from "../../../catalog/rust/runtime.js";
import { Package } from "../../../languages/rust/cargo.js";
import { isInside } from "../../../workspace/root.js";
import { candidatesOf } from "../paths.js";
import type { Process } from "../process.js";
import { programName, type Word } from "../words.js";
import type { Workspace } from "../workspace.js";

/** Whether a command, wherever it lies, is a server that the project builds. */
export function isOwnExecutable(process: Process, command: Word, args: readonly Word[]): boolean {
  const { workspace } = process.launch;
  const isStartScript = (file: string): boolean => {
    const module = START_SCRIPT.exec(`/${workspace.label(file)}`)?.[1];
    return module !== undefined && hasServerIn(workspace, "java", path.join(workspace.root, module, "src"));
  };
  const name = programName(command);
  const isBuilt = isOwnBinary(workspace, name) || candidatesOf(process, command.value).some(isStartScript);
  return isBuilt && asksToServe(workspace, name, args);
}

/** Where MCP is one part of a program, a word of the command has to ask for that part. */
export function asksToServe(workspace: Workspace, name: string, args: readonly Word[]): boolean {
  return MCP_WORD.test([name, ...args.map(({ value }) => value)].join(" ")) || !workspace.hasFile(COMPILED_MCP_PART);
}

/** By the name that its build gives it. */
export function isOwnBinary(workspace: Workspace, name: string): boolean {
  const isNamed = (other: string | undefined): boolean => other?.toLowerCase() === name.toLowerCase();
  const crates = cargoPackagesOf(workspace).flatMap(({ programs }) => [...programs]);
  const projects = workspace.filesLike(DOTNET.project).filter((file) => {
    const assembly = DOTNET.assemblyName.exec(workspace.read(file)?.value ?? "")?.[1];
    return isNamed(assembly ?? path.parse(file).name);
  });
  const goFolders = [...new Set(workspace.filesLike(GO.source).map((file) => path.dirname(file)))];
  return (
    crates.some(([program, file]) => isNamed(program) && workspace.isServer(file)) ||
    projects.some((file) => hasServerIn(workspace, "csharp", path.dirname(file))) ||
    goFolders.some((folder) => isNamed(goNameOf(workspace, folder)) && isGoServer(workspace, folder))
  );
}

export function cargoPackagesOf(workspace: Workspace): Package[] {
  return workspace.named(CARGO_MANIFEST).map(({ file }) => new Package(workspace.disk, path.dirname(file)));
}

export function goNameOf(workspace: Workspace, folder: string): string {
  const file = path.join(folder, GO.manifest);
  const manifest = workspace.disk.isFile(file) ? workspace.read(file) : undefined;
  return GO.moduleName.exec(manifest?.value ?? "")?.[1] ?? path.basename(folder);
}

/** A package is one folder, without those below it. */
export function isGoServer(workspace: Workspace, folder: string): boolean {
  return workspace.serversIn("go").some((entry) => path.dirname(path.join(workspace.root, entry)) === folder);
}

/** Kotlin's servers are among Java's. */
export function hasServerIn(workspace: Workspace, language: string, folder: string): boolean {
  return workspace.serversIn(language).some((entry) => isInside(folder, path.join(workspace.root, entry)));
}
