import fs from "node:fs/promises";
import { getSystemErrorMap } from "node:util";
import writeFileAtomic from "write-file-atomic";
import type { Rewrite } from "./outcome.js";

/** Leaves each file wholly old or wholly new, and returns why some stayed old. Only the main thread hears of Ctrl-C. */
export async function rewriteFiles(rewrites: readonly Rewrite[]): Promise<Map<string, string>> {
  // With a listener, a write beyond the limit on a file's size fails like any other, and does not end the process.
  process.on("SIGXFSZ", () => undefined);
  const failures = new Map<string, string>();
  for (const rewrite of rewrites) {
    await replace(rewrite).catch(({ errno, message }: NodeJS.ErrnoException) =>
      failures.set(rewrite.file, getSystemErrorMap().get(errno ?? 0)?.[1] ?? message),
    );
  }
  return failures;
}

async function replace({ file, before, after }: Rewrite): Promise<void> {
  if (before === undefined) return writeThrough(file, (temporary) => fs.writeFile(temporary, after));

  // A rename asks only the folder's permission.
  await fs.access(file, fs.constants.W_OK);
  const { nlink, uid } = await fs.stat(file);
  if (nlink > 1) throw new Error("it has other hard links, which would keep the old text");

  await writeThrough(file, async (temporary) => {
    await fs.writeFile(temporary, after);
    // The library would let this fail in silence. It still may for a group that the user is not in.
    await fs.chown(temporary, uid, -1).catch(() => {
      throw new Error("its owner could not be kept");
    });
    if ((await fs.readFile(file, "utf8")) !== before) throw new Error("it changed while it was checked");
  });
}

/** `fill` writes the text, since the library's single write takes a disk that fills up midway for success. */
async function writeThrough(file: string, fill: (temporary: string) => Promise<void>): Promise<void> {
  // eslint-disable-next-line @typescript-eslint/no-misused-promises -- The library awaits it, though its types do not say so.
  await writeFileAtomic(file, "", { tmpfileCreated: fill });
}
