/** What the names of Python's files say. */

/** These mean the libraries even in a project that has a folder named `mcp`. */
export const LIBRARY =
  /^(?:mcp\/(?:server\/(?:fastmcp|mcpserver|stdio|lowlevel|models|sse)|client|shared|types)|fastmcp)(?:\/|$)/;

export const [PYPROJECT, PIPFILE, PIPFILE_LOCK] = ["pyproject.toml", "Pipfile", "Pipfile.lock"];
/** The files that ask for packages, and those that lock their versions. */
export const MANIFEST = /^(?:pyproject\.toml|setup\.(?:py|cfg)|Pipfile|requirements[\w.-]*\.(?:txt|in|lock))$/;
export const LOCK = /^(?:(?:uv|poetry|pdm|Pipfile)\.lock|pylock(?:\.[\w-]+)?\.toml)$/;
/** A pyproject.toml whose lock is also that of the projects below it. */
export const WORKSPACE = /^\[tool\.uv\.workspace\]/m;

/** `fastmcp.json`, and the configs of clients, which may call `fastmcp run`. */
export const RUNNER_CONFIG = /(?:mcp|claude|settings|manifest)[\w.-]{0,40}\.jsonc?$/i;

export const TEST_FILE = /(?:^|\/)(?:conftest|test_[^/]*|[^/]*_tests?)\.py$/i;
export const SCRIPT_FILE = /(?:^|\/)(?:setup|noxfile|fabfile|manage)\.py$/i;
