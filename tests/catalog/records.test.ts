import path from "node:path";
import { format, resolveConfig } from "prettier";
import { expect, test } from "vitest";
import { SPAWNERS } from "../../dist/src/catalog/javascript/children.js";
import { STDOUT_METHODS } from "../../dist/src/catalog/javascript/console.js";
import { FRAMEWORKS } from "../../dist/src/catalog/javascript/frameworks.js";
import { LEAKS } from "../../dist/src/catalog/javascript/leaks.js";
import * as streams from "../../dist/src/catalog/javascript/streams.js";
import { DEFAULT_LOGGERS } from "../../dist/src/catalog/jvm/loggers.js";
import { BANNER, CONSOLE_LOG, LIBRARY_NOISES } from "../../dist/src/catalog/jvm/spring.js";
import { LEAKS as PYTHON_LEAKS } from "../../dist/src/catalog/python/leaks.js";
import { REPOSITORY } from "../support/project.ts";
import { SERVERS } from "./fixtures/frameworks.ts";
import { JAVA_FIXTURES } from "./fixtures/java.ts";
import { READ } from "./fixtures/noisy.ts";
import { PYTHON_RECORDS } from "./fixtures/python.ts";
import { PAGE } from "./page.ts";
import { FIXTURES } from "./programs.ts";

const RECORDS = [...LEAKS, ...SPAWNERS, ...PYTHON_LEAKS];

/** The APIs that no harmful step of the fixtures names. A package's own name may stand in the import alone. */
function unproven(apis, fixtures) {
  const harmsOf = ({ leaks = [], steals = [], throws = [] }) => [...leaks, ...steals, ...throws];
  const harmful = fixtures.filter((fixture) => harmsOf(fixture).length > 0);
  const steps = harmful.flatMap(harmsOf).join("\n");
  const imports = harmful.map(({ head }) => head).join("\n");
  return apis.filter((api) =>
    api.includes(".") ? !steps.split(/[^\w$]/).includes(api.split(".").at(-1)) : !(imports + steps).includes(api),
  );
}

test.each(RECORDS.map(({ name, apis }) => [name, apis]))("a fixture runs each API of %s", (name, apis) => {
  expect(
    unproven(
      apis,
      [...FIXTURES, ...READ, ...PYTHON_RECORDS].filter(({ proves }) => proves === name),
    ),
  ).toEqual([]);
});

test("a fixture runs each console method and low-level writer", () => {
  const apis = [
    ...[...STDOUT_METHODS.keys()].map((method) => `console.${method}`),
    ...[streams.CURSOR_FUNCTIONS, streams.FILE_WRITERS, streams.PATH_WRITERS].flatMap((names) => [...names]),
    ...[streams.STREAM_MAKERS, streams.RUNTIME_STREAMS].flatMap((table) => [...table.keys()]),
  ];
  expect(unproven(apis, FIXTURES)).toEqual([]);
});

test("a fixture stands for each of Java's records", () => {
  const names = [...DEFAULT_LOGGERS, BANNER, CONSOLE_LOG, ...LIBRARY_NOISES].map(({ name }) => name);
  expect(new Set(JAVA_FIXTURES.flatMap(({ proves = [] }) => proves))).toEqual(new Set(names));
});

test("a server runs on each framework", () => {
  const proven = SERVERS.filter(({ isHttp }) => !isHttp).map(({ proves }) => proves);
  expect(proven).toEqual(expect.arrayContaining(FRAMEWORKS.flatMap(({ packages }) => packages)));
});

test("no two records share a name", () => {
  expect(new Set(RECORDS.map(({ name }) => name)).size).toBe(RECORDS.length);
});

test("docs/catalog.md is current", async () => {
  const filepath = path.join(REPOSITORY, "docs/catalog.md");
  await expect(await format(PAGE, { ...(await resolveConfig(filepath)), filepath })).toMatchFileSnapshot(filepath);
});
