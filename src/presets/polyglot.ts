import { csharp } from "./csharp.js";
import { go } from "./go.js";
import { java } from "./java.js";
import { kotlin } from "./kotlin.js";
import { python } from "./python.js";
import { rust } from "./rust.js";

export const POLYGLOT_PRESETS = { java, python, rust, go, csharp, kotlin };
