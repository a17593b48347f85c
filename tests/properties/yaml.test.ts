/** Parses generated YAML before and after each fix and suggestion. Only the intended keys may change. */
import fc from "fast-check";
import { expect, test } from "vitest";
import YAML from "yaml";
import { applyFix, createESLint, createProject } from "../support/project.ts";

const FILE = "src/main/resources/application.yml";

const ANCHORS = "base: &base\n  main:\n    web-application-type: none\n";
const INSIDE_SPRING = [
  "  <<: *base\n",
  "  main:\n    lazy-initialization: true # note\n",
  "  main: { lazy-initialization: true }\n",
  "  main: ~\n",
  "  main:\n    banner-mode: console # note\n",
  "  main:\n    banner-mode: |\n      console\n",
  "  main: &main\n    sources: [a, b]\n  copy: *main\n",
  "  main:\n    text: >+\n      kept\n\n",
];
const OTHERS = [
  "logging: ~\n",
  "logging:\n  file:\n    name: notes.log\n",
  "logging:\n  threshold:\n    file: INFO\n  # note\n",
  "text: |+\n  kept\n\n",
  "text: >-\n  # folded\n  line\n",
  "text: plain\n  continued\n",
  "list:\n- a\n-\n  b\n",
  "? explicit\n: key\n",
  "# note\n",
];
const ARGUMENTS = [
  " [start]",
  " [\n      'start', # note\n    ]",
  "\n    - start # note",
  "\n      -\n        start",
  "\n      - # note\n        start",
  "\n      -   >-\n          start",
  "\n      - !!str start",
  '\n      - "st\\x61rt"',
];

const endings = fc.record({
  others: fc.uniqueArray(fc.constantFrom(...OTHERS), { maxLength: 3, selector: (text) => text.slice(0, 4) }),
  lastDocument: fc.constantFrom("", "...\n", "---\nother: document\n"),
  lineBreak: fc.constantFrom("\n", "\r\n"),
});
const fileOf = (start, { others, lastDocument, lineBreak }) =>
  [start, ...others, lastDocument].join("").replaceAll("\n", lineBreak);

/** The values as Spring sees them, by their dotted keys, and the comments. */
function contentOf(text) {
  const flatten = (data, key) =>
    data?.constructor === Object
      ? Object.entries(data).flatMap(([name, value]) => flatten(value, `${key}.${name}`))
      : [[key, data]];
  const documents = YAML.parseAllDocuments(text, { merge: true });
  expect(
    documents.flatMap(({ errors }) => errors),
    text,
  ).toEqual([]);
  const values = documents.flatMap((document, index) => flatten(document.toJS(), index));
  return { ...Object.fromEntries(values), notes: text.match(/# note/g) };
}

/** Holds every edit offered for the texts to `changesOf` its report, and returns how many there were. */
async function countExactEdits(preset, texts, changesOf) {
  const eslint = createESLint(createProject({ "pom.xml": "<project/>" }), { presets: [preset] });
  let count = 0;
  const property = fc.asyncProperty(texts, async (text) => {
    const [{ messages }] = await eslint.lintText(text, { filePath: FILE });
    expect(messages).not.toEqual([]);
    for (const { fix } of messages.flatMap((message) => [message, ...(message.suggestions ?? [])])) {
      if (!fix) continue;
      count++;
      expect(contentOf(applyFix(text, fix))).toEqual({ ...contentOf(text), ...changesOf(fix.text) });
    }
  });
  await fc.assert(property, { numRuns: 100, seed: 1 });
  return count;
}

test("Spring's settings are added, and nothing else changes", async () => {
  const texts = fc
    .tuple(fc.constantFrom(...INSIDE_SPRING), endings)
    .map(([inside, ending]) => fileOf(`${ANCHORS}spring:\n  ai.mcp.server.stdio: true\n${inside}`, ending));
  const changesOf = (added) => ({
    ...(added.includes('"off"') && { "0.spring.main.banner-mode": "off" }),
    ...(added.includes('"OFF"') && { "0.logging.threshold.console": "OFF" }),
  });
  expect(await countExactEdits("java", texts, changesOf)).toBeGreaterThan(100);
});

test("a launcher gets its flag, and nothing else changes", async () => {
  const connections = "spring.ai.mcp.client.stdio.connections";
  const texts = fc
    .tuple(fc.constantFrom(...ARGUMENTS), endings)
    .map(([args, ending]) => fileOf(`${connections}:\n  notes:\n    command: npm\n    args:${args}\n`, ending));
  const changesOf = () => ({ [`0.${connections}.notes.args`]: ["--silent", "start"] });
  expect(await countExactEdits("launch", texts, changesOf)).toBe(100);
});
