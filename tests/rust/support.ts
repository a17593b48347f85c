import { expectMarkedReports } from "../support/marked.ts";

export const PRESETS = { presets: ["rust"] };
export const SERVE = "Server::new().serve(rmcp::transport::stdio()).await?;";

export const manifest = (name, more = "") =>
  `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`;
export const main = (body, items = "") => `${items}\nasync fn main() -> Result<()> {\n${body}\n${SERVE}\n}\n`;

export function expectReports(files) {
  return expectMarkedReports({ "Cargo.toml": manifest("my-notes"), ...files }, PRESETS);
}
