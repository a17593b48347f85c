import { channelsOf } from "./console.js";

/** A package that prints by itself. */
export interface NoisyPackage {
  name: string;
  /** The functions that print, and the option that quiets them. */
  functions: readonly string[];
  quietOption: string;
  /** A module that prints when it is imported, in the same versions. */
  noisyModule?: string;
  /** The versions that print unless quieted, as a semver range. */
  versions: string;
  /** An option that prints even when quiet, and in which versions. */
  loudOption?: { key: string; versions: string };
  /** An environment variable that quiets it, and in which versions. */
  quietVariable?: { name: string; versions: string };
  stoppedBy: readonly string[];
}

export const NOISY_PACKAGES: readonly NoisyPackage[] = [
  {
    name: "dotenv",
    functions: ["config", "configDotenv"],
    quietOption: "quiet",
    versions: "16.6.0 || 17",
    loudOption: { key: "debug", versions: "*" },
    quietVariable: { name: "DOTENV_CONFIG_QUIET", versions: ">=17.2.0" },
    stoppedBy: channelsOf("log"),
  },
  {
    name: "@dotenvx/dotenvx",
    functions: ["config"],
    quietOption: "quiet",
    noisyModule: "@dotenvx/dotenvx/config",
    versions: "<2.11.0",
    loudOption: { key: "debug", versions: "<2.11.0" },
    quietVariable: { name: "DOTENV_CONFIG_QUIET", versions: ">=2.10.0" },
    stoppedBy: channelsOf("log"),
  },
];
