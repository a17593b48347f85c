import { HELP_FLAG, HTTP_VALUE, SERVING_COMMAND, STDIO_VALUE, TRANSPORT_NAME } from "../../../catalog/names.js";
import type { Word } from "../words.js";

/** Whether these arguments or variables ask a server for something other than stdio: HTTP, help or a subcommand. */
export function isOtherMode(args: readonly Word[], env: ReadonlyMap<string, string> = new Map()): boolean {
  const words = args.flatMap(({ value }) => value.split("="));
  if (words.some((word) => STDIO_VALUE.test(word))) return false;
  const [first = ""] = words;
  return (
    words.some((word) => HTTP_VALUE.test(word) || HELP_FLAG.test(word) || word === "--port") ||
    (/^[a-z][\w:-]*$/.test(first) && !SERVING_COMMAND.test(first)) ||
    [...env].some(([name, value]) => TRANSPORT_NAME.test(name.toLowerCase()) && HTTP_VALUE.test(value))
  );
}
