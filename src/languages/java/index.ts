import type { JvmDialect } from "../jvm/dialect.js";
import { scan } from "./scan.js";

export const java: JvmDialect = {
  name: "java",
  claims: (file) => file.endsWith(".java"),
  scan,
  load: () => import("./load.js").then(({ load }) => load()),
};
