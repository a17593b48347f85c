/** The parts of a package.json that matter here. Any of them may have the wrong type. */
export interface Manifest {
  name?: unknown;
  version?: unknown;
  type?: unknown;
  bin?: unknown;
  main?: unknown;
  module?: unknown;
  exports?: unknown;
  imports?: unknown;
  workspaces?: unknown;
  oclif?: { hooks?: Record<string, unknown> };
  scripts?: Record<string, unknown>;
  dependencies?: Record<string, unknown>;
  devDependencies?: Record<string, unknown>;
  optionalDependencies?: Record<string, unknown>;
  peerDependencies?: Record<string, unknown>;
}

export const MANIFEST = "package.json";

/** A manifest that is missing or broken says nothing. */
export function parseManifest(text: string | undefined): Manifest {
  try {
    return Object(JSON.parse(text ?? "{}")) as Manifest;
  } catch {
    return {};
  }
}

/** Every path in a field such as `bin` or `exports`. */
export function pathsIn(field: unknown): string[] {
  if (typeof field === "string") return [field];
  return typeof field === "object" && field !== null ? Object.values(field).flatMap(pathsIn) : [];
}
