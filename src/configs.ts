import type { ESLint, Linter } from "eslint";
import { cacheKeySettings } from "./eslint/cache-key.js";
import { NAMESPACE } from "./eslint/settings.js";
import { type PresetName, PRESETS } from "./presets/index.js";
import { asErrors } from "./presets/preset.js";

export type Configs = Record<PresetName, Linter.Config[]> &
  Record<"recommended-legacy" | "strict-legacy", Linter.LegacyConfig>;

/** Each preset is built when it is first read, so that nobody pays for one that they do not use. */
export function defineConfigs(configs: Partial<Configs>, plugin: ESLint.Plugin): void {
  const presets = Object.values(PRESETS);
  const watched = {
    parts: presets.flatMap(({ parts }) => parts).map(({ files, holding }) => ({ files, holding })),
    hints: presets.flatMap(({ rules }) => Object.values(rules).map(({ hint }) => hint)),
  };
  const cacheKey = { name: `${NAMESPACE}/cache-key`, settings: { [NAMESPACE]: cacheKeySettings(watched) } };

  for (const [name, preset] of Object.entries(PRESETS)) {
    let built: Linter.Config[] | undefined;
    Object.defineProperty(configs, name, {
      enumerable: true,
      configurable: true,
      get: () => (built ??= [...preset.configs(plugin), cacheKey]),
    });
  }
  // .eslintrc takes an object where flat config takes an array.
  for (const name of ["recommended", "strict"] as const) {
    configs[`${name}-legacy`] = {
      plugins: [NAMESPACE],
      settings: cacheKey.settings,
      rules: asErrors(PRESETS[name].rules),
      overrides: [
        { files: ["js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx"].map((extension) => `*.${extension}`) },
      ],
    };
  }
}
