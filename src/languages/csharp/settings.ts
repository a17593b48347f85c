/** Reads what the appsettings.json of a file's project says about logging. */
import path from "node:path";
import { PROJECT_FILE } from "../../catalog/csharp/runtime.js";
import { SETTINGS } from "../../catalog/csharp/loggers.js";
import { type Values, valuesReaderOf } from "../../formats/values.js";
import { openDisk } from "../../workspace/disk.js";
import { foldersUp } from "../../workspace/root.js";

function settingsOf(file: string): Values {
  const disk = openDisk();
  const isProject = (folder: string): boolean => disk.list(folder).files.some((name) => PROJECT_FILE.test(name));
  const folder = [...foldersUp(path.dirname(file))].find(isProject) ?? path.dirname(file);
  return (
    valuesReaderOf(SETTINGS.file)?.(disk.text(path.join(folder, SETTINGS.file)) ?? "") ?? new Map<string, string[]>()
  );
}

/** A host looks for the file in the working folder, which a client chooses, unless the code names the program's own. */
export function setsThreshold(file: string, text: string): boolean {
  if (!SETTINGS.besideProgram.test(text)) return false;
  return [...settingsOf(file)].some(([key, [level]]) => SETTINGS.threshold.test(key) && level === "Trace");
}

/** Whether one of Serilog's sinks is the console, with no level from which it uses stderr. */
export function hasStdoutSink(file: string): boolean {
  const settings = [...settingsOf(file)];
  const isOnStderr = (sink: string): boolean =>
    settings.some(([key]) => key.startsWith(sink) && SETTINGS.sinkOption.test(key));
  return settings.some(
    ([key, values]) => SETTINGS.sink.test(key) && values.includes("Console") && !isOnStderr(key.replace(/Name$/, "")),
  );
}
