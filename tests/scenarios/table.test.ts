import { describe, test } from "vitest";
import { expectMarkedReports } from "../support/marked.ts";
import { LANGUAGES } from "./languages.ts";
import { SCENARIOS } from "./table.ts";

describe.each(LANGUAGES)("$name", ({ presets, filesOf }) => {
  test.each(Object.entries(SCENARIOS))("%s", (_, sources) => expectMarkedReports(filesOf(sources), { presets }));
});
