import { createRequire } from "node:module";
import path from "node:path";
import noManualTransportStart from "../../rules/no-manual-transport-start.js";
import noNoisyLauncher from "../../rules/no-noisy-launcher.js";
import noRemoveAllListeners from "../../rules/no-remove-all-listeners.js";
import noStderrAsFailure from "../../rules/no-stderr-as-failure.js";
import noSwallowedErrors from "../../rules/no-swallowed-errors.js";
import noUnreadStderr from "../../rules/no-unread-stderr.js";
import noWrapperStdout from "../../rules/no-wrapper-stdout.js";
import requireAwaitedConnect from "../../rules/require-awaited-connect.js";
import {
  ABOUT_DOCKERFILES,
  BARE_FILES,
  BLOCK_FILES,
  DOCKERFILES,
  LAUNCH_FILES,
  MARKDOWN_FILES,
  MARKDOWN_HINT,
  SHELL_SCRIPT,
  TOOL_SCRIPTS,
} from "../catalog/launch/files.js";
import { text } from "../eslint/text/language.js";
import type * as JsonPlugin from "../checks/launch/json-plugin.js";
import { NAMESPACE } from "../eslint/settings.js";
import { headOf } from "../workspace/mentions.js";
import { asErrors, type Preset, SCRIPT_FILES, scriptPreset } from "./preset.js";

const require = createRequire(import.meta.url);

const JSON_PLUGIN = `${NAMESPACE}-json`;
const PAGES = [...MARKDOWN_FILES, ...BLOCK_FILES];

const { manifest, json, ...plain } = LAUNCH_FILES;
const textFiles = Object.values(plain).flat();
const rules = { "no-noisy-launcher": noNoisyLauncher, "no-wrapper-stdout": noWrapperStdout };

const isBareScript = (file: string): boolean => !path.basename(file).includes(".") && SHELL_SCRIPT.test(headOf(file));
/** No glob can ask for a hashbang. ESLint takes a function in its place, though its types do not say so. */
const bareScripts = [isBareScript] as unknown as string[];

const launch: Preset = {
  rules,
  parts: [
    { files: [SCRIPT_FILES], syntax: "script", rules },
    { files: manifest, syntax: "json", rules },
    { files: json, syntax: "jsonc", rules },
    { files: textFiles, syntax: "text", rules },
    { files: DOCKERFILES, ignores: ABOUT_DOCKERFILES, syntax: "text", rules },
    { files: BARE_FILES, ignores: TOOL_SCRIPTS, holding: SHELL_SCRIPT, syntax: "text", rules },
    { files: MARKDOWN_FILES, holding: MARKDOWN_HINT, syntax: "text", rules },
  ],
  languages: { text },
  configs(plugin) {
    const { jsonPlugin } = require("../checks/launch/json-plugin.js") as typeof JsonPlugin;
    const name = `${NAMESPACE}/launch`;
    const plugins = { [NAMESPACE]: plugin, [JSON_PLUGIN]: jsonPlugin };
    const checked = { plugins, rules: asErrors(rules) };
    const language = `${NAMESPACE}/text`;
    return [
      { name: `${name}/manifest`, files: [...manifest], plugins, language: `${JSON_PLUGIN}/json` },
      { name: `${name}/json`, files: [...json], plugins, language: `${JSON_PLUGIN}/jsonc` },
      { name: `${name}/text`, files: textFiles, plugins, language },
      { name: `${name}/docker`, files: DOCKERFILES, ignores: ABOUT_DOCKERFILES, language, ...checked },
      { name: `${name}/scripts`, files: bareScripts, ignores: TOOL_SCRIPTS, language, ...checked },
      // A file has one language, and pages may have the user's. With no `files`, this joins whichever lints them.
      { name: `${name}/markdown`, ignores: ["**/*", ...PAGES.map((glob) => `!${glob}`)], ...checked },
      { name, files: [SCRIPT_FILES, ...manifest, ...json, ...textFiles], ...checked },
    ];
  },
};

/** Has ESLint visit the pages, for a config that does not. */
const markdown: Preset = {
  rules: {},
  parts: [],
  languages: { text },
  configs: (plugin) => [
    { name: `${NAMESPACE}/markdown`, files: PAGES, plugins: { [NAMESPACE]: plugin }, language: `${NAMESPACE}/text` },
  ],
};

export const LAUNCH_PRESETS = {
  launch,
  markdown,
  client: scriptPreset("client", {
    "no-manual-transport-start": noManualTransportStart,
    "no-remove-all-listeners": noRemoveAllListeners,
    "no-stderr-as-failure": noStderrAsFailure,
    "no-swallowed-errors": noSwallowedErrors,
    "no-unread-stderr": noUnreadStderr,
    "require-awaited-connect": requireAwaitedConnect,
  }),
};
