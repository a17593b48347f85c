/** Compiles and runs each form before and after its remedy, with the real loggers and a stand-in for rmcp. */
import fs from "node:fs";
import path from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { isMissing } from "../support/programs.ts";
import { applyFix, lint, temporaryFolder, writeFiles } from "../support/project.ts";
import { mustRun, read, run } from "../support/run.ts";
import { manifest, PRESETS } from "./support.ts";

const CRATES = "/usr/share/cargo/registry";
const INFO = 'tracing::info!("shown"); tracing::debug!("detail");';
const LOG = 'log::info!("shown");';

const FIXED = {
  prints: 'println!("shown"); std::print!("{}", 1);',
  child: 'let mut echo = std::process::Command::new("echo"); echo.arg("shown").status().unwrap();',
  builder: `tracing_subscriber::fmt().without_time().init(); ${INFO}`,
  layer: `use tracing_subscriber::{fmt, prelude::*}; tracing_subscriber::registry().with(fmt::layer()).init(); ${INFO}`,
  writer: `tracing_subscriber::fmt().with_writer(std::io::stdout).init(); ${INFO}`,
  init: `tracing_subscriber::fmt::init(); ${INFO}`,
  short_init: `use tracing_subscriber::fmt::{self}; fmt::try_init().unwrap(); ${INFO}`,
  env: `env_logger::Builder::from_default_env().target(env_logger::Target::Stdout).init(); ${LOG}`,
  term: `use simplelog::*; TermLogger::init(LevelFilter::Info, Config::default(), TerminalMode::Mixed, ColorChoice::Never).unwrap(); ${LOG}`,
};
const SUGGESTED = {
  handle: 'use std::io::Write; writeln!(std::io::stdout(), "shown").unwrap();',
  init: FIXED.init,
};

const DUP2 = "unsafe { libc::dup2(libc::STDERR_FILENO, libc::STDOUT_FILENO) };";
const GUARD = `struct Quiet(i32); impl Drop for Quiet { fn drop(&mut self) { unsafe { libc::dup2(self.0, 1) }; } }
fn quiet() -> Quiet { let saved = unsafe { libc::dup(1) }; ${DUP2} Quiet(saved) }`;
const REDIRECTED = {
  print_after: `${DUP2} ${FIXED.prints}`,
  print_before: `println!("shown"); ${DUP2}`,
  child_after: `${DUP2} ${FIXED.child}`,
  child_before: `${FIXED.child} ${DUP2}`,
  older_handle: `use std::io::Write; let mut out = std::io::stdout(); ${DUP2} writeln!(out, "shown").unwrap();`,
  older_logger: `tracing_subscriber::fmt().init(); ${DUP2} ${INFO}`,
  restored: `let saved = unsafe { libc::dup(1) }; ${DUP2} unsafe { libc::dup2(saved, 1) }; println!("shown");`,
  guarded: `${GUARD} let _quiet = quiet(); println!("shown");`,
  after_guard: `${GUARD} { let _quiet = quiet(); } println!("shown");`,
};

const isUnfit = isMissing("cargo") || isMissing("ls", [`${CRATES}/simplelog-0.12.0`]);
const root = temporaryFolder();
afterAll(() => fs.rmSync(root, { recursive: true }));

function writePackage(forms, features) {
  const dependencies = `[dependencies]\nrmcp = { path = "rmcp" }\ntracing = "0.1"\nlog = "0.4"\nlibc = "0.2"\nenv_logger = "0.9"
simplelog = "0.12"\ntracing-subscriber = { version = "0.3", features = ${JSON.stringify(features)} }`;
  const program = (body) => `#![deny(warnings)]\nfn main() {\n${body}\nrmcp::transport::stdio();\n}\n`;
  fs.rmSync(path.join(root, "src"), { recursive: true, force: true });
  writeFiles(root, {
    ".cargo/config.toml": `[source.crates-io]\nreplace-with = "debian"\n[source.debian]\ndirectory = "${CRATES}"`,
    ".gitignore": "target",
    "Cargo.toml": manifest("notes", dependencies),
    "rmcp/Cargo.toml": manifest("rmcp"),
    "rmcp/src/lib.rs": "pub mod transport { pub fn stdio() {} }",
    ...Object.fromEntries(Object.entries(forms).map(([name, body]) => [`src/bin/${name}.rs`, program(body)])),
  });
}

/** What each program prints under two filters, without the times. */
function outputsOf(forms) {
  mustRun(root, "cargo", ["build", "--offline", "--quiet"]);
  const timeless = (text) => text.replace(/[\d:.TZ-]{8,}/g, "");
  return Object.keys(forms).flatMap((name) =>
    ["info", "debug"].map((RUST_LOG) => {
      const { stdout, stderr } = run(root, path.join(root, "target/debug", name), [], { RUST_LOG });
      return { name, stdout: timeless(stdout), stderr: timeless(stderr) };
    }),
  );
}

function expectMoved(before, after) {
  for (const { stdout } of before) expect(stdout).toContain("shown");
  expect(after).toEqual(before.map(({ name, stdout }) => ({ name, stdout: "", stderr: stdout })));
}

describe.skipIf(isUnfit)("with a real Rust", { timeout: 600_000 }, () => {
  const options = { ...PRESETS, patterns: ["src"] };

  test("each fix compiles with no warning, obeys RUST_LOG, and moves its bytes to stderr", async () => {
    writePackage(FIXED, ["env-filter"]);
    const before = outputsOf(FIXED);
    expect(await lint(root, { ...options, fix: true })).toEqual([]);
    expectMoved(before, outputsOf(FIXED));
  });

  test("behind a dup2, a form is reported exactly if it reaches stdout", async () => {
    writePackage(REDIRECTED, ["env-filter"]);
    const leaking = outputsOf(REDIRECTED).flatMap(({ name, stdout }) => (stdout ? `src/bin/${name}.rs` : []));
    const reported = (await lint(root, options)).map(({ file }) => file);
    expect(new Set(reported)).toEqual(new Set(leaking));
    expect(new Set(leaking).size).toBe(4);
  });

  test("each suggestion does as the fixes do", async () => {
    writePackage(SUGGESTED, []);
    const before = outputsOf(SUGGESTED);
    for (const { file, fix, suggestions } of await lint(root, options)) {
      expect(fix).toBeUndefined();
      writeFiles(root, { [file]: applyFix(read(root, file), suggestions[0].fix) });
    }
    expectMoved(before, outputsOf(SUGGESTED));
  });
});
