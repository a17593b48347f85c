/** Where Python's packages are installed, and which of them are read. */
import { LEAKS } from "./leaks.js";

/** The usual names of a project's environment. */
export const ENVIRONMENTS = [".venv", "venv"];

/** These write the protocol's own messages, whoever imports them. */
export const PROTOCOL_PACKAGE = /^(?:mcp|fastmcp)$/;

/** The catalog follows what these print, and the commands that they run, through any package. colorama only wraps streams. */
export const FOLLOWED_PACKAGE =
  /^(?:click|colorama|typer|rich|tqdm|loguru|structlog|pydantic\w*|anyio|typing_extensions)$/;

/** Where the project imports one of these, the catalog's records say what it does. */
export const KNOWN_PACKAGES: ReadonlySet<string | undefined> = new Set(
  LEAKS.flatMap(({ apis }) => apis.map((api) => api.split(".")[0])),
);

/** Text that any file which writes to stdout holds. */
export const PRINT_WORD =
  /^(?![ \t]*(?:#|>>>|\.\.\.)).*?(?:\bp?print\(|\bstdout\b|\bs?echo\(|\bsubprocess\b|\bos\.system\b)/m;
