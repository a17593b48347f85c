/** What the text of a hand-written server holds, in any language. */

const METHOD = String.raw`(?:["'](?:tools/(?:list|call)|resources/list|prompts/list)["']|\b(?:METHOD_)?(?:TOOLS_(?:LIST|CALL)|LIST_TOOLS|CALL_TOOL)\b)`;

/** It tells the methods that only an MCP server answers apart: in a `case`, a comparison or the keys of a table. */
export const ANSWERS_METHODS = new RegExp(
  String.raw`(?:\bcase|[=!]==?|\b(?:equals|put)\(|\bin [(\[{][^\n]{0,80})\s*[\w.]{0,60}?${METHOD}|${METHOD}\s*(?::|[=!]=|->|=>|\.equals)`,
);

export const JSON_RPC = /jsonrpc/i;
