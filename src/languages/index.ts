import type { SourceLanguage } from "../workspace/language.js";
import { csharp } from "./csharp/index.js";
import { go } from "./go/index.js";
import { java } from "./java/index.js";
import { javascript } from "./javascript/index.js";
import { kotlin } from "./kotlin/index.js";
import { python } from "./python/index.js";
import { rust } from "./rust/index.js";

/** The languages that the analysis reads. */
export const LANGUAGES: readonly SourceLanguage[] = [javascript, java, python, rust, go, csharp, kotlin];
