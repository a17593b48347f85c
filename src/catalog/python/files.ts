/** What the names of Python's files say. */

/** These mean the libraries even in a project that has a folder named `mcp`. */
export const LIBRARY =
  /^(?:mcp\/(?:server\/(?:fastmcp|mcpserver|stdio|lowlevel|models|sse)|client|shared|types)|fastmcp)(?:\/|$)/;

export const TEST_FILE = /(?:^|\/)(?:conftest|test_[^/]*|[^/]*_tests?)\.py$/i;
export const SCRIPT_FILE = /(?:^|\/)(?:setup|noxfile|fabfile|manage)\.py$/i;
