/** A stage of a Dockerfile as something to run. */
import path from "node:path";
import { DEVELOPMENT_IMAGE, HTTP_CODE, PROGRAM_FILE, RELEASED_STAGE } from "../../../catalog/launch/images.js";
import { NOT_A_LAUNCH } from "../../../catalog/launch/shell.js";
import { HELP_FLAG, STDIO_VALUE } from "../../../catalog/names.js";
import { TEST_PATH } from "../../../catalog/paths.js";
import { isInside } from "../../../workspace/root.js";
import { asksForHttp } from "../commands/modes.js";
import { type Ends, type Point } from "../flow.js";
import { formatOf } from "../formats/index.js";
import type { Passage } from "../passage.js";
import type { Process } from "../process.js";
import { readOnly, type Word } from "../words.js";
import type { Workspace } from "../workspace.js";
import { ImageFiles } from "./files.js";
import { type Stage, stagesOf } from "./stages.js";

/** What `docker run` puts in place of the image's own. */
export interface Overrides {
  entrypoint?: Word;
  args: readonly Word[];
  env: ReadonlyMap<string, string>;
}

export class Image {
  readonly dockerfile: Passage;
  readonly #stage: Stage;
  readonly #stages: readonly Stage[];
  readonly #words: readonly Word[];
  readonly #env: ReadonlyMap<string, string>;

  constructor(stage: Stage, stages: readonly Stage[], overrides: Overrides = { args: [], env: new Map() }) {
    const { dockerfile, entrypoint, cmd, takesArguments } = stage;
    // Help is what an image shows to whoever forgets to say more.
    const usual = overrides.entrypoint || (entrypoint.length > 0 && HELP_FLAG.test(cmd[0]?.value ?? "")) ? [] : cmd;
    const args = overrides.args.length > 0 ? overrides.args.map(readOnly) : usual;
    this.dockerfile = dockerfile;
    this.#stage = stage;
    this.#stages = stages;
    this.#words = overrides.entrypoint
      ? [overrides.entrypoint, ...args]
      : [...entrypoint, ...(takesArguments ? args : [])];
    this.#env = new Map([...stage.env, ...overrides.env]);
  }

  /** Nothing, if its command is that of the image that it is built on. */
  run(outer: Process, at: Point): Ends | undefined {
    if (this.#words.length === 0) return undefined;
    const { launch, site, streams } = outer;
    const { workdir } = this.#stage;
    const files = new ImageFiles(launch.workspace, this.#stage, this.#stages);
    const cwd = files.folderAt(workdir) ?? files.context;
    return launch.run.command(
      this.#words,
      { launch, site, streams, env: this.#env, cwd, mount: { files, workdir } },
      at,
    );
  }

  /** Its command or its variables ask for HTTP. */
  get asksForHttp(): boolean {
    return asksForHttp(this.#pieces, this.#env);
  }

  /**
   * What it serves if nothing in it says so. An open port proves little, as many an image has one from a template: the
   * code must be able to serve HTTP too. Then `PORT` is how a host asks for that.
   */
  transportIn(workspace: Workspace): "stdio" | "either" | "http" {
    if (this.asksForHttp) return "http";
    const saysStdio = [...this.#pieces, ...this.#env.values()].some((word) => STDIO_VALUE.test(word));
    if (saysStdio || !this.#stage.exposesPort) return "stdio";
    const { context } = new ImageFiles(workspace, this.#stage, this.#stages);
    const canServeHttp = workspace
      .files()
      .filter((file) => PROGRAM_FILE.test(file) && isInside(context, file) && !TEST_PATH.test(workspace.label(file)))
      .some((file) => HTTP_CODE.test(workspace.read(file)?.value ?? ""));
    return !canServeHttp ? "stdio" : this.#env.has("PORT") ? "http" : "either";
  }

  get #pieces(): string[] {
    return this.#words.flatMap(({ value }) => value.split(/[\s="']+/));
  }
}

/** The images that a Dockerfile, whose path in the project is `label`, builds for users. */
export function imagesOf(dockerfile: Passage, label: string): Image[] {
  if (!isForUsers(label)) return [];
  const stages = stagesOf(dockerfile);
  const released = stages.filter((stage) => stage === stages.at(-1) || RELEASED_STAGE.test(stage.name));
  return released.slice(-MAX_IMAGES).map((stage) => new Image(stage, stages));
}

const MAX_IMAGES = 16;

function isForUsers(label: string): boolean {
  return !TEST_PATH.test(label) && !NOT_A_LAUNCH.test(path.basename(label)) && !DEVELOPMENT_IMAGE.test(label);
}

/** The image that the project builds, if there is no doubt which Dockerfile that takes. */
export function ownImageOf(workspace: Workspace, overrides: Overrides): Image | undefined {
  const all = workspace
    .files()
    .filter((file) => /(?:docker|container)file/i.test(file) && formatOf(file) === "dockerfile")
    .map((file) => workspace.label(file))
    .filter(isForUsers);
  const hasRival = all.some((label) => /stdio|mcp/i.test(path.basename(label)));
  const label = all.length === 1 ? all[0] : all.find((each) => each === "Dockerfile" && !hasRival);
  const dockerfile = label === undefined ? undefined : workspace.read(path.join(workspace.root, label));
  const stages = dockerfile ? workspace.derive(dockerfile, stagesOf) : [];
  const stage = stages.find(({ name }) => name.includes("stdio")) ?? stages.at(-1);
  return stage && new Image(stage, stages, overrides);
}
