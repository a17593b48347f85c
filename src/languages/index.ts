import type { SourceLanguage } from "../workspace/language.js";
import { csharp } from "./csharp/index.js";
import { go } from "./go/index.js";
import { java } from "./java/index.js";
import { javascript } from "./javascript/index.js";
import { jvmOf } from "./jvm/index.js";
import { kotlin } from "./kotlin/index.js";
import { python } from "./python/index.js";
import { rust } from "./rust/index.js";

export const jvm = jvmOf(java, kotlin);

/** The languages that the analysis reads. */
export const LANGUAGES: readonly SourceLanguage[] = [javascript, jvm, python, rust, go, csharp];
