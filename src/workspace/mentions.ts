import fs from "node:fs";

const CHUNK_BYTES = 1 << 20;
/** Longer than any match, so that none is lost between two chunks. */
const OVERLAP = 200;

/** Whether a file of any size matches a pattern of ASCII text, also if it is saved as UTF-16. */
export function mentions(file: string, pattern: RegExp): boolean {
  let descriptor: number | undefined;
  try {
    if (!fs.statSync(file).isFile()) return false;
    descriptor = fs.openSync(file, "r");
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    for (let text = "", length; (length = fs.readSync(descriptor, chunk)) > 0;) {
      text = text.slice(-OVERLAP) + chunk.toString("latin1", 0, length).replaceAll("\0", "");
      if (pattern.test(text)) return true;
    }
    return false;
  } catch {
    return false;
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

const HEAD_BYTES = 512;

/** The start of a file, which is enough for its hashbang. */
export function headOf(file: string): string {
  let descriptor: number | undefined;
  try {
    if (!fs.statSync(file).isFile()) return "";
    descriptor = fs.openSync(file, "r");
    const head = Buffer.allocUnsafe(HEAD_BYTES);
    return new TextDecoder().decode(head.subarray(0, fs.readSync(descriptor, head)));
  } catch {
    return "";
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}
