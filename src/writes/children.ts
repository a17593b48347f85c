import { RUNTIME_WORD, SPAWNERS } from "../catalog/children.js";
import { type Heir, heirOf, isStdoutSlot } from "../syntax/children.js";
import type { Call, Node } from "../syntax/nodes.js";
import { appendArgument, isPrivateTo, replace, setOption } from "./edits.js";
import type { LintedFile } from "./linted-file.js";
import { type Edit, risky, safe, type Write } from "./write.js";

export function findHeirs(file: LintedFile): Write[] {
  return file
    .calls((api) => SPAWNERS.has(api))
    .flatMap(({ node, api }) => {
      const heir = heirOf(file.values, node);
      if (!heir) return [];
      const toStderr = editsFor(file, node, heir, "2");
      const toPipe = editsFor(file, node, heir, '"pipe"');
      return {
        node,
        fact: `The child of ${api.split(".").at(-1)} writes to stdout`,
        action: "Give it descriptor 2.",
        isChild: true,
        mayStartServer: mayStartServer(file, node, heir),
        remedies:
          toStderr && toPipe
            ? [
                safe("Send the child's output to stderr.", ...toStderr),
                risky("Pipe the child's output, and read it: an unread pipe hangs the child.", ...toPipe),
              ]
            : [],
      };
    });
}

function editsFor(
  file: LintedFile,
  call: Call,
  { spawner, options, grants }: Heir,
  output: string,
): Edit[] | undefined {
  const whole = `["ignore", ${output}, ${output}${spawner.isFork ? ', "ipc"' : ""}]`;
  if (!options) return [appendArgument(file, call, `{ stdio: ${whole} }`)];
  const textOf = (grant: Node): string => {
    const slots = file.values.elementsOf(grant)?.map((slot, index) => {
      if (index === 0 && isStdin(file, slot)) return '"ignore"';
      return isStdoutSlot(file.values, slot, index) ? output : file.textOf(slot);
    });
    return slots ? `[${slots.join(", ")}]` : whole;
  };

  if (grants.length > 0 && grants.every((grant) => isPrivateTo(file, call, grant) && keepsType(file, call, grant))) {
    return grants.map((grant) => replace(grant, textOf(grant)));
  }
  const isOnlyValue = file.values.lookup(options, ["stdio"]).length === 1;
  const [grant] = grants;
  return isOnlyValue
    ? [
        setOption(
          file,
          call,
          call.arguments.findIndex((argument) => argument === options),
          "stdio",
          grant ? textOf(grant) : whole,
        ),
      ]
    : undefined;
}

/** TypeScript gives a list outside the call a type that `stdio` does not take. */
function keepsType(file: LintedFile, call: Call, grant: Node): boolean {
  return (
    !/\.[cm]?tsx?$/.test(file.path) ||
    (call.range[0] < grant.range[0] && grant.range[1] < call.range[1] && !grant.parent?.type.startsWith("TS"))
  );
}

function isStdin(file: LintedFile, slot: Node): boolean {
  const value = file.values.constantOf(slot);
  return value === "inherit" || value === 0 || /^process\.stdin(?:\.fd)?$/.test(file.values.apiOf(slot) ?? "");
}

/** A runtime or an unknown program, started with our stdin as well, is how a launcher starts the real server. */
function mayStartServer(file: LintedFile, call: Call, { spawner, grants }: Heir): boolean {
  const command = file.values.constantOf(call.arguments[0]);
  const sharesStdin = grants.every((grant) => isStdin(file, file.values.elementsOf(grant)?.[0] ?? grant));
  return (
    sharesStdin &&
    (spawner.isFork === true || typeof command !== "string" || RUNTIME_WORD.test(command.split(" ")[0] ?? ""))
  );
}
