/** This package's own files, found by its name, since a bundle may hold a module at any depth. */
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const NAME = "eslint-plugin-mcp-stdio";

const require = createRequire(import.meta.url);

let manifest: URL | undefined;

export function inPackage(file: string): URL {
  return new URL(file, (manifest ??= pathToFileURL(require.resolve(`${NAME}/package.json`))));
}

export function ownManifest(): { name: string; version: string } {
  return require(`${NAME}/package.json`) as { name: string; version: string };
}

export function configSchema(): object {
  return require(`${NAME}/schema.json`) as object;
}
