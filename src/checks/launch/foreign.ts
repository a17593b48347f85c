import type { FileKey } from "../../worker/protocol.js";
import { entryOf } from "./config-entries.js";
import { leavesProject } from "./follow.js";
import { Malformed } from "./formats/malformed.js";
import { namedEntriesOf } from "./named-entries.js";
import { Passage } from "./passage.js";
import { ProjectIndex } from "./project-index.js";
import { Workspace } from "./workspace.js";

/** The names of a config's stdio entries whose code is not in the project. */
export function foreignServersOf(key: FileKey): string[] {
  const source = new Passage(key.file, key.text);
  const index = ProjectIndex.of(key.root);
  const workspace = new Workspace(key, index.disk, () => index.files(), source);
  try {
    return namedEntriesOf(source)
      .filter(({ data }) => entryOf(data).some((entry) => leavesProject(workspace, entry)))
      .map(({ name }) => name);
  } catch (error) {
    // The rules report it.
    if (error instanceof Malformed) return [];
    throw error;
  }
}
