import { createRequire } from "node:module";
import noManualTransportStart from "../../rules/no-manual-transport-start.js";
import noNoisyLauncher from "../../rules/no-noisy-launcher.js";
import noRemoveAllListeners from "../../rules/no-remove-all-listeners.js";
import noStderrAsFailure from "../../rules/no-stderr-as-failure.js";
import noSwallowedErrors from "../../rules/no-swallowed-errors.js";
import noUnreadStderr from "../../rules/no-unread-stderr.js";
import noWrapperStdout from "../../rules/no-wrapper-stdout.js";
import requireAwaitedConnect from "../../rules/require-awaited-connect.js";
import { LAUNCH_FILES } from "../catalog/launch/files.js";
import { text } from "../eslint/text/language.js";
import type * as JsonPlugin from "../checks/launch/json-plugin.js";
import { NAMESPACE } from "../eslint/settings.js";
import { asErrors, type Preset, SCRIPT_FILES, scriptPreset } from "./preset.js";

const require = createRequire(import.meta.url);

const JSON_PLUGIN = `${NAMESPACE}-json`;

const { manifest, json, ...plain } = LAUNCH_FILES;
const textFiles = Object.values(plain).flat();
const rules = { "no-noisy-launcher": noNoisyLauncher, "no-wrapper-stdout": noWrapperStdout };

const launch: Preset = {
  rules,
  parts: [
    { files: [SCRIPT_FILES], syntax: "script", rules },
    { files: manifest, syntax: "json", rules },
    { files: json, syntax: "jsonc", rules },
    { files: textFiles, syntax: "text", rules },
  ],
  languages: { text },
  configs(plugin) {
    const { jsonPlugin } = require("../checks/launch/json-plugin.js") as typeof JsonPlugin;
    const name = `${NAMESPACE}/launch`;
    const plugins = { [NAMESPACE]: plugin, [JSON_PLUGIN]: jsonPlugin };
    return [
      { name: `${name}/manifest`, files: [...manifest], plugins, language: `${JSON_PLUGIN}/json` },
      { name: `${name}/json`, files: [...json], plugins, language: `${JSON_PLUGIN}/jsonc` },
      { name: `${name}/text`, files: textFiles, plugins, language: `${NAMESPACE}/text` },
      { name, files: launch.parts.flatMap(({ files }) => files), plugins, rules: asErrors(rules) },
    ];
  },
};

export const LAUNCH_PRESETS = {
  launch,
  client: scriptPreset("client", {
    "no-manual-transport-start": noManualTransportStart,
    "no-remove-all-listeners": noRemoveAllListeners,
    "no-stderr-as-failure": noStderrAsFailure,
    "no-swallowed-errors": noSwallowedErrors,
    "no-unread-stderr": noUnreadStderr,
    "require-awaited-connect": requireAwaitedConnect,
  }),
};
