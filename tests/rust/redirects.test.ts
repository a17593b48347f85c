/** What a `dup2` onto descriptor 1 covers, with the transport on a saved copy. running.test.ts runs libc's forms. */
import { test } from "vitest";
import { expectReports } from "./support.ts";

const server = (start, items = "") => ({
  "src/main.rs": `use rmcp::ServiceExt;
struct Server {}
impl Server {
  #[tool]
  fn work(&self) { work(); }
}
${items}
async fn main() {
  println!("before"); // fix
  ${start}
  Server {}.serve((tokio::io::stdin(), tokio::fs::File::from_std(saved))).await?.waiting().await?;
}`,
});

const COVERED = 'fn work() { println!("a"); std::process::Command::new("ls").status(); }';
const LEAKING = 'fn work() { println!("a"); } // fix';
const MOVE = "libc::dup2(2, 1);";
const GUARD = `struct Guard { saved: OwnedFd }
impl Drop for Guard { fn drop(&mut self) { nix::unistd::dup2_stdout(&self.saved); } }
fn quiet() -> Guard { let saved = std::io::stdout().as_fd().try_clone_to_owned()?; ${MOVE} Guard { saved } }`;

test.each([
  "let saved = unsafe { File::from_raw_fd(libc::dup(libc::STDOUT_FILENO)) }; unsafe { libc::dup2(libc::STDERR_FILENO, libc::STDOUT_FILENO) };",
  "use libc::*; if dup2(STDERR_FILENO, STDOUT_FILENO) < 0 { return; }",
  "nix::unistd::dup2(std::io::stderr().as_raw_fd(), std::io::stdout().as_raw_fd())?;",
  "let saved = nix::unistd::dup(std::io::stdout())?; nix::unistd::dup2_stdout(std::io::stderr())?;",
  "let saved = rustix::io::dup(rustix::stdio::stdout())?; rustix::stdio::dup2_stdout(rustix::stdio::stderr())?;",
  'let log = std::fs::OpenOptions::new().append(true).open("log")?; libc::dup2(log.as_raw_fd(), 1);',
  "let _guard = quiet();",
])("handlers are covered by %s", (start) => expectReports(server(start, `${GUARD}\n${COVERED}`)));

test.each([
  "libc::dup2(1, 2);",
  `let saved = libc::dup(1); ${MOVE} libc::dup2(saved, 1);`,
  `${MOVE} libc::dup2(SAVED.load(Ordering::SeqCst), 1);`,
  "{ let _guard = quiet(); }",
  "let held = quiet(); drop(held);",
  `std::process::Command::new("ls").pre_exec(|| { ${MOVE} });`,
])("they are not by %s", (start) => expectReports(server(start, `${GUARD}\n${LEAKING}`)));

test("a redirect in one tool covers only its own part", () =>
  expectReports(
    server("", `${GUARD}\nfn work() {\n{ let _guard = quiet(); println!("a"); }\nprintln!("a"); // fix\n}`),
  ));
