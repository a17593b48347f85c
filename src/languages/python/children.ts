import { RUNTIME, SPAWNER } from "../../catalog/python-writers.js";
import type { Located } from "../tree-sitter/findings.js";
import type { Node } from "../tree-sitter/nodes.js";
import { addArgument, importAt, replace, withStderr } from "./edits.js";
import { type Aim, aimOfCall, aimOfStream, DESCRIPTOR } from "./streams.js";
import { argumentOf, calleeOf, isOff, literalsOf, mayHide, positionalsOf } from "./syntax.js";
import type { Values } from "./values.js";

const STDOUT = { keyword: "stdout" };

/** The calls that start a child with our stdout. */
export function findChildren(values: Values, calls: readonly Node[]): Located[] {
  return calls.flatMap((call) => {
    const callee = calleeOf(call);
    const api = values.apiOf(callee) ?? "";
    const aim = api === "os.system" ? aimOfSystem(values, call) : SPAWNER.test(api) && aimOfSpawn(values, call);
    if (!aim) return [];
    return {
      ...aim,
      range: callee.range,
      fact: `${api} lets a child write to stdout`,
      // A child inherits the descriptor, whatever `sys.stdout` is.
      stoppedBy: DESCRIPTOR,
      isChild: true,
      mayStartServer: mayStartServer(values, call),
    };
  });
}

function aimOfSpawn(values: Values, call: Node): Aim | undefined {
  if (mayHide(call, STDOUT) || !isOff(argumentOf(call, { keyword: "capture_output" }))) return undefined;
  const stderr = argumentOf(call, { keyword: "stderr" });
  return aimOfCall(values, call, STDOUT) ?? (stderr && aimOfStream(values, stderr));
}

/** `os.system` returns a wait status where `subprocess.call` returns an exit code, and treats signals differently. */
function aimOfSystem(values: Values, call: Node): Aim {
  const action = "Use subprocess.call with stdout=sys.stderr.";
  const subprocess = importAt(values, call, "subprocess");
  const remedy = withStderr(values, call, action, (stderr) => [
    ...subprocess.edits,
    replace(calleeOf(call), `${subprocess.name}.call`),
    ...addArgument(values, call, `shell=True, stdout=${stderr}`),
  ]);
  return { action, remedies: positionalsOf(call).length === 1 ? [{ ...remedy, isSafe: false }] : [] };
}

function mayStartServer(values: Values, call: Node): boolean {
  const [argument] = positionalsOf(call);
  const command = argument && values.settled(argument);
  const program = command && /^(?:list|tuple)$/.test(command.type) ? command.children[0] : command;
  const [name] = literalsOf(program && values.settled(program));
  return name === undefined || RUNTIME.test(name);
}
