export const POLYGLOT_PRESETS = {};
