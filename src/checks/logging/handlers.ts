/** Finds the handlers on stdout that some logger of a config file uses. */
import { HTTP_LOGGER, RICH_HANDLER_CLASS, STDOUT_STREAM } from "../../catalog/python/log-configs.js";
import { risky } from "../../findings/finding.js";
import type { Located } from "../../findings/located.js";
import { type ConfigEdit, editCheckOf } from "../../formats/edit-check.js";
import { type IniOption, parseIni } from "../../formats/ini.js";
import { valuesReaderOf } from "../../formats/values.js";
import { append } from "../../util/collections.js";

export interface Handler extends Pick<Located, "action"> {
  name: string;
}

const USE_STDERR = "Use sys.stderr.";
const REPLACE_RICH = "Make it in code, with console=Console(stderr=True).";

/** For `fileConfig`. The same file may serve a deployment on HTTP, so the edit is only suggested. */
export function findIniHandlers(file: string, text: string): (Handler & Pick<Located, "range" | "remedies">)[] {
  const sections = new Map<string, IniOption[]>();
  for (const option of parseIni(text)) append(sections, option.section, option);
  const valueOf = (section: string, key: string): string =>
    sections.get(section)?.find((option) => option.key === key)?.value ?? "";
  const listOf = (section: string, key: string): string[] => valueOf(section, key).split(/\s*,\s*/);
  const loggers = listOf("loggers", "keys").filter((name) => !HTTP_LOGGER.test(valueOf(`logger_${name}`, "qualname")));
  const isExact = editCheckOf(file, text);

  return [...new Set(loggers.flatMap((name) => listOf(`logger_${name}`, "handlers")))].flatMap((name) => {
    const options = sections.get(`handler_${name}`) ?? [];
    const given = options.filter(({ key }) => /^(?:kw)?args$/.test(key));
    const stream = given.find(({ value }) => STDOUT_STREAM.test(value));
    if (stream) {
      const { value, valueRange: range } = stream;
      const toStderr = (code: string): string => code.replace(STDOUT_STREAM, (api) => api.replace("stdout", "stderr"));
      const edit: ConfigEdit = {
        range,
        text: toStderr(text.slice(...range)),
        change: { from: value, to: toStderr(value) },
      };
      return { name, range, action: USE_STDERR, remedies: isExact([edit]) ? [risky(USE_STDERR, edit)] : [] };
    }
    const rich = options.find(({ key, value }) => key === "class" && RICH_HANDLER_CLASS.test(value));
    const hasConsole = given.some(({ value }) => /console/i.test(value));
    return rich && !hasConsole ? { name, range: rich.valueRange, action: REPLACE_RICH, remedies: [] } : [];
  });
}

/** For `dictConfig`. Its data may lie under any key of the file. */
export function findDataHandlers(file: string, text: string): Handler[] {
  const values = [...(valuesReaderOf(file)?.(text) ?? [])];
  const used = new Set(
    values.flatMap(([key, names]) => {
      const logger = /\.(?:root|loggers\.(.*))\.handlers$/.exec(key);
      return logger && !HTTP_LOGGER.test(logger[1] ?? "") ? names : [];
    }),
  );
  const keys = new Set(values.map(([key]) => key));
  return values.flatMap(([key, [value = ""]]) => {
    const [, handler, name = "", option] = /^(.*\.handlers\.(.+))\.(stream|class|\(\))$/.exec(key) ?? [];
    if (!used.has(name)) return [];
    if (option === "stream") return STDOUT_STREAM.test(value) ? { name, action: "Use ext://sys.stderr there." } : [];
    return RICH_HANDLER_CLASS.test(value) && !keys.has(`${handler}.console`) ? { name, action: REPLACE_RICH } : [];
  });
}
