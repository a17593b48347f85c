import { writeSync } from "node:fs";

const notes = [];

export function saveNote(text) {
  process.stdout.write("Saving a note\n");
  notes.push(text);
  writeSync(1, "Saved\n");
  return notes.length;
}

export function countNotes() {
  return notes.length;
}

export function printReport() {
  console.log(`${notes.length} notes`);
}
