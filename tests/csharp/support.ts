import { expectMarkedReports } from "../support/marked.ts";

export const PRESETS = { presets: ["csharp"] };
export const SAY = 'Console.WriteLine("A line");';
export const SERVE = "services.AddMcpServer().WithStdioServerTransport().WithToolsFromAssembly();";

export const project = (items = "") => `<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>${items}</ItemGroup></Project>`;
/** Top-level statements that end by serving. */
export const program = (body, types = "") => `${body}\n${SERVE}\n${types}\n`;

export function expectReports(files) {
  return expectMarkedReports({ "Notes.csproj": project(), ...files }, PRESETS);
}
