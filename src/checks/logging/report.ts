/** Reports the handlers on stdout that a Python server takes from a config file. */
import path from "node:path";
import type { TSESLint } from "@typescript-eslint/utils";
import picomatch from "picomatch";
import * as configs from "../../catalog/python/log-configs.js";
import { fileKeyOf } from "../../eslint/file-key.js";
import { judge, type MessageId } from "../../eslint/judge.js";
import { locationOf } from "../../eslint/located.js";
import type { Inspection, Located } from "../../findings/located.js";
import { python } from "../../languages/python/index.js";
import { inspectOnce } from "../../worker/client.js";
import { openDisk } from "../../workspace/disk.js";
import { listFiles } from "../../workspace/listing.js";
import { roleByPath } from "../../workspace/roles.js";
import { labelOf } from "../../workspace/root.js";
import { findDataHandlers, findIniHandlers } from "./handlers.js";

type Context = Readonly<TSESLint.RuleContext<MessageId, readonly unknown[]>>;

const isLinted = picomatch(configs.LINTED_LOG_CONFIGS, { dot: true });

/** In a source: at each call that loads a config which is not linted itself. */
export function reportLoads(context: Context): void {
  const { root, file, text } = fileKeyOf(context, python.name);
  const findings = loadsIn(file, text).flatMap((load) => {
    const { file: name, takesData } = configs.LOG_CONFIG_LOADERS[load.fact] ?? {};
    return filesOf(root)
      .filter((config) => name?.test(config) && !isLinted(labelOf(root, config)) && mayLoad(root, text, config))
      .flatMap((config) =>
        (takesData ? findDataHandlers : findIniHandlers)(config, textOf(config)).map(({ name, action }) => ({
          ...load,
          fact: `The log handler "${name}" of ${labelOf(root, config)} writes to stdout`,
          action,
        })),
      );
  });
  for (const [{ range }, problem] of judge(context, python.name, findings, ({ range }) => range[0]))
    context.report({ loc: locationOf(context, range), ...problem });
}

/** In an INI file: at each handler, with the verdict on a call that loads the file. */
export function reportHandlers(context: Context): void {
  const { root, file, text } = fileKeyOf(context, python.name);
  const handlers = filesOf(root).includes(file) ? findIniHandlers(file, text) : [];
  if (handlers.length === 0) return;
  const sources = filesOf(root).filter((each) => python.claims(each) && configs.LOADER_HINT.test(textOf(each)));
  const { cwd, settings, sourceCode, inquiry } = context as Context & Parameters<typeof judge>[0];

  for (const { name, range, action, remedies } of handlers) {
    const [problem] = sources.flatMap((source) => {
      const code = textOf(source);
      const loads = loadsIn(source, code).filter(({ fact }) => configs.LOG_CONFIG_LOADERS[fact]?.file.test(file));
      const findings = (mayLoad(root, code, file) ? loads : []).map((load) => ({
        ...load,
        fact: `The log handler "${name}" writes to stdout`,
        action,
        remedies,
      }));
      const there = { cwd, settings, inquiry, filename: source, sourceCode: { ast: sourceCode.ast, text: code } };
      return judge(there, python.name, findings, (finding) => finding.range[0]).map(([, each]) => each);
    });
    if (problem) context.report({ loc: locationOf(context, range), ...problem });
  }
}

function loadsIn(file: string, text: string): Located[] {
  return (inspectOnce(python.name, file, text) as Inspection).logConfigs ?? [];
}

/** A source loads the configs that it names. If it names none, it loads those that the project names elsewhere. */
function mayLoad(root: string, source: string, config: string): boolean {
  const name = path.basename(config);
  const isNamedIn = (text: string): boolean =>
    text
      .split(name)
      .slice(0, -1)
      .some((before) => !/[\w.-]$/.test(before.slice(-1)));
  if (isNamedIn(source) || configs.NAMES_LOG_CONFIG.test(source)) return isNamedIn(source);
  const mayLeak = configs.STDOUT_STREAM.test(textOf(config)) || configs.RICH_HANDLER_CLASS.test(textOf(config));
  return (
    mayLeak && filesOf(root).some((file) => configs.CHOOSING_FILE.test(path.basename(file)) && isNamedIn(textOf(file)))
  );
}

/** Tests are left out. */
function filesOf(root: string): string[] {
  const disk = openDisk();
  const isOwn = (file: string): boolean => roleByPath(labelOf(root, file), python) !== "test";
  return disk.derive(`files but tests ${root}`, () => listFiles(disk, root).filter(isOwn));
}

function textOf(file: string): string {
  return openDisk().text(file) ?? "";
}
