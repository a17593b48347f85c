/** The TOML of a script's inline metadata, as PEP 723 has it; empty if there is none. */
export function inlineMetadataIn(source: string): string {
  const comments = /^# \/\/\/ script\r?\n((?:#.*(?:\r?\n|$))*)/m.exec(source)?.[1] ?? "";
  const end = comments.search(/^# \/\/\/\r?$/m);
  return end < 0 ? "" : comments.slice(0, end).replace(/^# ?/gm, "");
}
