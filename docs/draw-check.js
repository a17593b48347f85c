// Draws docs/check.svg: what `mcp-stdio check` prints on a terminal, for one file of docs/example.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const FILE = "src/notes.js";
const COLUMNS = 104;
const [CELL, LINE, MARGIN] = [8.4, 20, 20];
/** The colour for each escape code that the format uses. Any other code ends it. */
const COLOURS = { 1: "#ffffff", 2: "#8b949e", 31: "#ff7b72", 36: "#79c0ff" };
const PLAIN = "#c9d1d9";

function runCheck() {
  const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "mcp-stdio-picture-")));
  const cwd = path.join(home, "notes");
  fs.cpSync(path.join(import.meta.dirname, "example"), cwd, { recursive: true });
  const command = path.join(import.meta.dirname, "../dist/src/cli/main.js");
  const { stdout } = spawnSync(process.execPath, [command, "check", FILE, "--format", "pretty"], {
    cwd,
    encoding: "utf8",
    env: { FORCE_COLOR: "1" },
  });
  fs.rmSync(home, { recursive: true });
  return `$ mcp-stdio check ${FILE}\n${stdout}`;
}

/** Rows of words, each with its column and colour. */
function layOut(output) {
  const rows = [[]];
  let [column, colour] = [0, PLAIN];
  // eslint-disable-next-line no-control-regex
  for (const [text, code] of output.matchAll(/\x1b\[(\d+)m|\n| +|[^\s\x1b]+/g)) {
    if (code) colour = COLOURS[code] ?? PLAIN;
    else if (text.startsWith(" ")) column += text.length;
    else if (text === "\n") {
      rows.push([]);
      column = 0;
    } else {
      rows.at(-1).push({ text, column, colour });
      column += text.length;
    }
  }
  return rows.slice(0, rows.findLastIndex((row) => row.length > 0) + 1);
}

export function drawCheck() {
  const rows = layOut(runCheck());
  const escape = (text) => text.replace(/[&<>]/g, (character) => `&#${character.codePointAt(0)};`);
  const word = ({ text, column, colour }) =>
    `<tspan x="${Math.round(MARGIN + column * CELL)}" fill="${colour}">${escape(text)}</tspan>`;
  const [width, height] = [Math.round(COLUMNS * CELL) + 2 * MARGIN, rows.length * LINE + 2 * MARGIN];
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" font-family="ui-monospace, Menlo, Consolas, monospace" font-size="14">
<rect width="${width}" height="${height}" rx="8" fill="#0d1117"/>
${rows.map((row, index) => `<text y="${MARGIN + 14 + index * LINE}">${row.map(word).join(" ")}</text>`).join("\n")}
</svg>\n`;
}

if (process.argv[1] === import.meta.filename)
  fs.writeFileSync(path.join(import.meta.dirname, "check.svg"), drawCheck());
