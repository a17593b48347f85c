export const LAUNCH_PRESETS = {};
