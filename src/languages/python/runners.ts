/** `fastmcp run` and `mcp run` import a module and serve the server in it, whatever its main block would do. */
import { RUNNER_CALL, RUNNER_COMMAND } from "../../catalog/python/servers.js";
import { valuesReaderOf } from "../../formats/values.js";
import { Builder } from "../../ir/builder.js";
import type { Lowered } from "../../ir/emitter.js";
import { constant, global, positional, UNKNOWN } from "../../ir/expressions.js";
import type { Range } from "../../ir/positions.js";
import { BY_PATH } from "./specifiers.js";

export interface Run {
  specifier: string;
  /** The server, or the function that makes it, if it is named. */
  name: string | undefined;
  transport: string;
}

/** The runs that a `fastmcp.json` or a client's config asks for. */
export function runsIn(file: string, text: string): Run[] {
  const values =
    /\.py\b/.test(text) && /"(?:run|source)"|mcp run /.test(text) ? valuesReaderOf(file)?.(text) : undefined;
  if (!values) return [];
  const at = (key: string): string[] => values.get(key) ?? [];
  const [source] = at(".source.path");
  if (source !== undefined) return runOf(source, at(".deployment.transport")[0], at(".source.entrypoint")[0]);

  return [...values].flatMap(([key, command]) => {
    if (!key.endsWith(".command")) return [];
    const words = [...command, ...at(key.replace(/command$/, "args"))].flatMap((word) => word.split(/[\s=]+/));
    const start = words.findIndex((word, index) => RUNNER_COMMAND.test(word) && words[index + 1] === "run");
    const own = start < 0 ? [] : words.slice(start);
    const transport = own.find((_, index) => /^(?:--transport|-t)$/.test(own[index - 1] ?? ""));
    return runOf(own.find((word) => /\.py\b/.test(word)) ?? "", transport);
  });
}

/** The config as a program that makes one of its runs. */
export function lowerRuns(file: string, text: string): Lowered {
  const builder = new Builder(new Map());
  const range: Range = [0, text.length];
  const cases = runsIn(file, text).map(({ specifier, name, transport }, index) => {
    const lower = (): void => {
      const server = builder.loaded(specifier, name);
      if (name !== undefined) builder.call(range, server, [], { form: "optional" });
      builder.call(range, global(RUNNER_CALL), positional(constant(transport)));
    };
    return { range, test: index === 0 ? undefined : () => UNKNOWN, lower };
  });
  builder.switch(cases, false);
  return builder.finish();
}

function runOf(target: string, transport = "stdio", entrypoint?: string): Run[] {
  const [, file, name = entrypoint] = /^(.*\.py)(?::(\w+))?$/.exec(target) ?? [];
  return file === undefined ? [] : [{ specifier: BY_PATH + file.replaceAll("\\", "/"), name, transport }];
}
