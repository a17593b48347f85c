import type { JvmDialect } from "../jvm/dialect.js";
import { headOf } from "./head.js";
import { scan } from "./scan.js";

export const kotlin: JvmDialect = {
  name: "kotlin",
  claims: (file) => file.endsWith(".kt"),
  scan,
  headOf,
  load: () => import("./load.js").then(({ load }) => load()),
};
