/** `check` and `explain` on Rust, however the file is saved. */
import { describe, expect, test } from "vitest";
import { createProject, lint } from "../support/project.ts";
import { read, runCommand } from "../support/run.ts";
import { manifest, PRESETS, SERVE } from "./support.ts";

const CODE = `#[cfg(test)]
mod tests {
}
// mcp-stdio: not-serving
fn menu() { println!("a"); }
// mcp-stdio: serving
#[no_mangle]
fn hook() { println!("é 🦀"); }
async fn main() {
  menu();
  let crab = "🦀"; println!("a {crab}");
  // eslint-disable-next-line mcp-stdio/rust-no-stdout
  println!("a");
  /* eslint-disable mcp-stdio/rust-no-stdout */
  println!("a");
  /* eslint-enable mcp-stdio/rust-no-stdout */
  // mcp-stdio: not-serving
  if pick() { println!("a"); }
  else { print!("b"); }
  unsafe { libc::dup2(2, 1);
    println!("a"); libc::dup2(saved, 1); }
  ${SERVE}
}
`;
const FIXED = CODE.replace('println!("é', 'eprintln!("é')
  .replace('println!("a {', 'eprintln!("a {')
  .replace('print!("b', 'eprint!("b');

describe.each([
  ["plain", (text) => text],
  ["with a BOM and CRLF", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
])("%s", (_, saved) => {
  const create = () => createProject({ "Cargo.toml": saved(manifest("notes")), "src/main.rs": saved(CODE) });

  test("ESLint heeds the comments", async () => {
    const messages = await lint(create(), PRESETS);
    expect(messages.map(({ line, column }) => `${line}:${column}`)).toEqual(["8:13", "11:20", "19:10"]);
  });

  test("check --fix changes nothing else", () => {
    const root = create();
    expect(runCommand(root, "check")).toMatchObject({ status: 1, stdout: expect.stringContaining("rust-no-stdout") });
    expect(runCommand(root, "check", "--fix").status).toBe(0);
    expect(read(root, "src/main.rs")).toBe(saved(FIXED));
  });

  test.each([
    [11, /runs while serving/],
    [5, /not-serving/],
    [21, /redirect/],
  ])("explain tells of line %i", (line, words) => {
    expect(runCommand(create(), "explain", `src/main.rs:${line}`).stdout).toMatch(words);
  });
});

test("a manifest with a BOM still names its library", async () => {
  const root = createProject({
    "Cargo.toml": `\uFEFF${manifest("my-notes").replaceAll("\n", "\r\n")}`,
    "src/main.rs": `async fn main() { my_notes::start(); ${SERVE} }`,
    "src/lib.rs": 'pub fn start() { println!("a"); }',
  });
  expect(await lint(root, PRESETS)).toMatchObject([{ file: "src/lib.rs" }]);
});
