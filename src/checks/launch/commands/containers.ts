import { UNKNOWN } from "../../../catalog/launch/files.js";
import { CONTAINER_VALUED } from "../../../catalog/launch/launchers.js";
import { either, type Ends, type Fault, type Point } from "../flow.js";
import { type Image, images } from "../images/index.js";
import { lacksFlag, type Process, record, remedyOf } from "../process.js";
import { argumentOf, type Flag, replaceWord, splitFlags, type Word } from "../words.js";
import { runProgram } from "./programs.js";

/** `docker run` and `docker exec`. No test starts a container, so their remedies are only suggested. */
export function runContainer(name: string, args: readonly Word[], process: Process, at: Point): Ends {
  const [subcommand, ...after] = splitFlags(args, CONTAINER_VALUED).rest.filter(
    ({ value }, index) => index > 0 || value !== "container",
  );
  if (!subcommand || !/^(?:run|exec)$/.test(subcommand.value)) return runProgram({ args }, process, at);

  const label = `${name} ${subcommand.value}`;
  const { flags, rest } = splitFlags(after, CONTAINER_VALUED);
  if (find(flags, "d", "--detach") && process.site.kind !== "entry")
    return either(subcommand.value === "run" ? record(process, at, { printer: `${label} -d` }) : at);

  const terminal = find(flags, "t", "--tty");
  // An unknown word that is not the last may be more flags.
  const mayHaveStdin = find(flags, "i", "--interactive") ?? (rest[0]?.value === UNKNOWN && rest.length > 1);
  const fault = terminal
    ? terminalFault(label, terminal, Boolean(mayHaveStdin))
    : mayHaveStdin || rest.length === 0
      ? undefined
      : lacksFlag(label, "gives the server no stdin without -i", "-i", after[0], false);
  const started = fault ? record(process, at, { fault }) : at;
  const image = subcommand.value === "run" ? ownImageNamed(rest, flags, process) : undefined;
  return image?.run(process, started) ?? runProgram({ args: [], isLikely: true }, process, started);
}

/** An image that is named after the project is taken to be built from its Dockerfile. */
function ownImageNamed([name, ...args]: readonly Word[], flags: readonly Flag[], process: Process): Image | undefined {
  const { workspace } = process.launch;
  const repository =
    name?.value
      .split("/")
      .at(-1)
      ?.replace(/[:@].*/, "") ?? "";
  if (process.mount || !workspace.names.includes(repository)) return undefined;
  const env = flags.flatMap((flag): [string, string][] => {
    const [, variable, value] =
      (/^(?:-[itdPq]*e|--env)$/.test(flag.name) && /^(\w+)(?:=([^]*))?$/.exec(flag.argument?.value ?? "")) || [];
    return variable ? [[variable, value ?? process.env.get(variable) ?? UNKNOWN]] : [];
  });
  const image = images().ownImageOf(workspace, {
    entrypoint: argumentOf(flags, /^--entrypoint$/),
    args,
    env: new Map(env),
  });
  return image?.asksForHttp ? undefined : image;
}

function find(flags: readonly Flag[], letter: string, long: string): Flag | undefined {
  const short = new RegExp(`^-[itdPq]*${letter}`);
  return flags.find(({ name, argument }) => (name === long || short.test(name)) && argument?.value !== "false");
}

function terminalFault(label: string, { word, name }: Flag, hasStdin: boolean): Fault {
  const others = name.startsWith("--") ? "-" : word.value.replace(/=true$/, "").replace("t", "");
  const kept = hasStdin ? others : others.replace("-", "-i");
  const action = "Use -i without -t.";
  return {
    label,
    fact: "with -t puts a terminal between the client and the server",
    action,
    remedy: remedyOf(action, kept === "-" ? word.remove?.() : replaceWord(word, kept), false),
  };
}
