import { LAUNCH_PRESETS } from "./launch.js";
import { POLYGLOT_PRESETS } from "./polyglot.js";
import type { Preset, Rules } from "./preset.js";
import { SERVER_PRESETS } from "./server.js";

const ALL = { ...SERVER_PRESETS, ...POLYGLOT_PRESETS, ...LAUNCH_PRESETS };

export type PresetName = keyof typeof ALL;

export const PRESETS: Readonly<Record<PresetName, Preset>> = ALL;

/** Every rule, by its name without the prefix. */
export const RULES: Rules = Object.fromEntries(Object.values(PRESETS).flatMap(({ rules }) => Object.entries(rules)));
