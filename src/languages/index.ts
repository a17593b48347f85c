import type { SourceLanguage } from "../project/language.js";
import { javascript } from "./javascript/index.js";

/** The languages that the reach engine reads. */
export const LANGUAGES: readonly SourceLanguage[] = [javascript];
