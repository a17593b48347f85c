import * as callbacks from "../../catalog/callbacks.js";
import { HTTP_VALUE, TRANSPORT_NAME } from "../../catalog/modes.js";
import type { Role } from "../../reach/summary.js";
import { snakeCase } from "../../syntax/conditions.js";
import { type Call, calleeName, keyOf, lastName, receiverOf, stringOf } from "../../syntax/nodes.js";
import { packageOf, type Tracer } from "../../syntax/origins.js";

/** What a call does with the functions and objects that it is given. */
export interface Treatment {
  role?: Role;
  /**
   * - `now`: calls each function before it returns. `inline-now`: those written in the call.
   * - `open`: may run any member of an object. `inline-open`: of one written in the call.
   * - `elsewhere`: runs functions in another process.
   */
  runs?: "now" | "inline-now" | "open" | "inline-open" | "elsewhere";
}

export function treatmentOf(tracer: Tracer, call: Call): Treatment {
  const name = calleeName(call) ?? "";
  const isMethod = receiverOf(call) !== undefined;
  const callee = tracer.originOf(call.callee);
  const from = packageOf(callee?.module);

  if (callbacks.IMMEDIATE_CALLERS.has(name)) return { runs: "now" };
  if (callbacks.SOON_CALLERS.has(name)) return { role: "callback" };
  if (isMethod && callbacks.REQUEST_REGISTRARS.has(name)) return { role: "request", runs: "open" };
  if (isMethod && callbacks.BROWSER_CALLERS.has(name)) return { runs: "elsewhere" };
  if (callbacks.LISTENER_REGISTRARS.has(name)) return { role: roleOfListener(tracer, call) };
  const isCli = callbacks.CLI_PACKAGES.has(from ?? "");
  if (callbacks.HELP_REGISTRARS.has(name) && isCli) return { role: "command" };
  if (callbacks.COMMAND_REGISTRARS.has(name) && (from ? isCli : isMethod)) {
    return { role: "command", runs: "open" };
  }
  if (isRoute(call, name) || callbacks.HTTP_SERVER_FACTORY.test(callee?.api ?? "")) return { role: "route" };
  if (callee?.api === "Object.values" || callee?.api === "Object.entries") return { runs: "open" };
  if (from) return { runs: "inline-open" };
  return call.parent.type === "AwaitExpression" ? { runs: "inline-now" } : {};
}

/** `start("http")` or `start({ transport: "sse" })`. */
export function choosesHttp(call: Call): boolean {
  return call.arguments.some((argument) =>
    argument.type === "ObjectExpression"
      ? argument.properties.some(
          (property) =>
            property.type === "Property" &&
            HTTP_VALUE.test(stringOf(property.value) ?? "") &&
            TRANSPORT_NAME.test(snakeCase(keyOf(property))),
        )
      : HTTP_VALUE.test(stringOf(argument) ?? ""),
  );
}

function roleOfListener(tracer: Tracer, call: Call): Role {
  if (callbacks.HELP_EVENT.test(stringOf(call.arguments[0]) ?? "")) return "command";
  return isShutdownListener(tracer, call) ? "shutdown" : "event";
}

function isShutdownListener(tracer: Tracer, call: Call): boolean {
  const emitter = tracer.apiOf(receiverOf(call)) ?? "";
  const event = stringOf(call.arguments[0]);
  if (emitter === "process" || emitter === "Deno") return event === undefined || callbacks.SHUTDOWN_EVENT.test(event);
  return /^(?:process\.stdin|readline)/.test(emitter) && callbacks.STDIN_SHUTDOWN_EVENT.test(event ?? "");
}

function isRoute(call: Call, name: string): boolean {
  const receiver = receiverOf(call);
  if (!receiver || !callbacks.HTTP_APP_NAME.test(lastName(receiver) ?? "")) return false;
  return name === "use" || (callbacks.ROUTE_REGISTRARS.has(name) && call.arguments.length > 1);
}
