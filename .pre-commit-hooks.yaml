# Both hooks check the whole project: a new import can make an old print reachable in a file that did not change.
- id: mcp-stdio
  name: mcp-stdio check
  description: Finds stdout writes that can corrupt an MCP stdio server.
  entry: mcp-stdio check --format pretty
  language: node
  pass_filenames: false

- id: mcp-stdio-fix
  name: mcp-stdio check --fix
  description: Moves stdout writes that can corrupt an MCP stdio server to stderr.
  entry: mcp-stdio check --fix --format pretty
  language: node
  pass_filenames: false
