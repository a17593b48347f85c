import fs from "node:fs";
import path from "node:path";

const GROUP = 25;

/** Every tenth module leaks. */
const printOf = (index) => `console.${index % 10 === 0 ? "log" : "error"}("saved", record.id);`;

function smallModuleText(index) {
  return `export function register${index}(server: McpServer): void {
  server.registerTool("save_${index}", {}, (record) => {
    ${printOf(index)}
  });
}
`;
}

/** A TypeScript module of about 3 KB: a class, helpers and a tool, which calls into an earlier module. */
function moduleText(index) {
  const earlier = Math.floor(index / 2);
  return `import { z } from "zod";
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
${index > 0 ? `import { describe${earlier} } from "./module${earlier}.js";` : ""}

export interface Record${index} {
  id: string;
  title: string;
  tags: string[];
  size: number;
  updated?: Date;
}

const input = { id: z.string().min(1), title: z.string(), tags: z.array(z.string()).default([]) };

export class Store${index} {
  private readonly records = new Map<string, Record${index}>();

  constructor(private readonly limit: number) {}

  async save(record: Record${index}): Promise<Record${index}> {
    if (this.records.size >= this.limit && !this.records.has(record.id)) {
      throw new Error(\`The store is full: it holds \${this.limit} records\`);
    }
    const saved = { ...record, updated: new Date() };
    this.records.set(record.id, saved);
    ${printOf(index)}
    return saved;
  }

  remove(ids: readonly string[]): number {
    const before = this.records.size;
    for (const id of ids) {
      if (!this.records.delete(id)) {
        throw new Error(\`There is no record with the id \${JSON.stringify(id)}\`);
      }
    }
    return before - this.records.size;
  }

  search(query: string, offset = 0, count = 20): Record${index}[] {
    const words = query.toLowerCase().split(/\\s+/).filter((word) => word.length > 0);
    const found: Record${index}[] = [];
    for (const record of this.records.values()) {
      if (words.every((word) => record.title.toLowerCase().includes(word) || record.tags.includes(word))) {
        found.push(record);
      }
    }
    return found.sort((a, b) => a.title.localeCompare(b.title)).slice(offset, offset + count);
  }
}

function formatSize(bytes: number): string {
  const units = ["B", "KB", "MB", "GB"];
  let unit = 0;
  while (bytes >= 1024 && unit < units.length - 1) {
    bytes /= 1024;
    unit += 1;
  }
  return \`\${bytes.toFixed(unit === 0 ? 0 : 1)} \${units[unit]}\`;
}

export function describe${index}(record: { title: string; tags: string[]; size: number }): string {
  switch (record.tags.length) {
    case 0:
      return \`\${record.title} (\${formatSize(record.size)})\`;
    case 1:
      return \`\${record.title} [\${record.tags[0]}]\`;
    default:
      return ${index > 0 ? `describe${earlier}({ ...record, tags: record.tags.slice(1) })` : "record.title"};
  }
}

export function register${index}(server: McpServer): void {
  const store = new Store${index}(1000);
  server.registerTool("save_${index}", { description: "Saves a record", inputSchema: input }, async ({ id, title, tags }) => {
    try {
      const record = await store.save({ id, title, tags, size: title.length });
      const similar = store.search(title).filter((other) => other.id !== id);
      const lines = [record, ...similar].map((item) => describe${index}(item));
      return { content: [{ type: "text" as const, text: lines.join("\\n") }] };
    } catch (error) {
      const text = error instanceof Error ? error.message : String(error);
      return { isError: true, content: [{ type: "text" as const, text }] };
    }
  });
}
`;
}

function registrar(name, items) {
  const imports = items.map(([callee, file]) => `import { ${callee} } from "./${file}.js";\n`).join("");
  return `${imports}\nexport function ${name}(server: McpServer): void {\n${items.map(([callee]) => `  ${callee}(server);\n`).join("")}}\n`;
}

const writerIn = (root) => (file, text) => {
  fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
  fs.writeFileSync(path.join(root, file), text);
};

const IMPORTS = `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";\n`;
const START = `const server = new McpServer({ name: "bench", version: "1.0.0" });
registerAll(server);
await server.connect(new StdioServerTransport());\n`;

/** Writes `count` modules, and returns the text of a `registerAll` for them. */
function writeModules(write, count, textOf) {
  const groups = [];
  for (let first = 0; first < count; first += GROUP) {
    const indexes = Array.from({ length: Math.min(GROUP, count - first) }, (_, offset) => first + offset);
    for (const index of indexes) write(`src/module${index}.ts`, textOf(index));
    write(
      `src/group${first}.ts`,
      registrar(
        `group${first}`,
        indexes.map((index) => [`register${index}`, `module${index}`]),
      ),
    );
    groups.push([`group${first}`, `group${first}`]);
  }
  return registrar("registerAll", groups);
}

export function generateServer(root, count) {
  const write = writerIn(root);
  write("package.json", JSON.stringify({ type: "module", bin: "dist/index.js" }));
  write("src/index.ts", `${IMPORTS}${writeModules(write, count, moduleText)}\n${START}`);
}

/** Packages with a server each, all of which run every small module of one shared package. */
export function generateMonorepo(root, servers, modules) {
  const [write, writeShared] = [writerIn(root), writerIn(path.join(root, "packages/shared"))];
  write("package.json", JSON.stringify({ workspaces: ["packages/*"] }));
  writeShared("package.json", JSON.stringify({ name: "shared", type: "module", main: "src/index.ts" }));
  writeShared("src/index.ts", writeModules(writeShared, modules, smallModuleText));
  for (let index = 0; index < servers; index++) {
    write(
      `packages/server${index}/package.json`,
      JSON.stringify({ name: `server${index}`, type: "module", bin: "dist/index.js" }),
    );
    write(`packages/server${index}/src/index.ts`, `${IMPORTS}import { registerAll } from "shared";\n\n${START}`);
  }
}

/** A server of `count` modules with two leaks each. Their fixes need an import, and so a second pass. */
export function generatePythonServer(root, count) {
  const write = writerIn(root);
  const indexes = Array.from({ length: count }, (_, index) => index);
  for (const index of indexes) {
    write(
      `module${index}.py`,
      `import subprocess\n\n\ndef save${index}(title):\n    if title:\n        print("saved", title)\n    subprocess.run(["git", "status"])\n`,
    );
  }
  const imports = indexes.map((index) => `from module${index} import save${index}\n`).join("");
  const calls = indexes.map((index) => `    save${index}(title)\n`).join("");
  write(
    "server.py",
    `from mcp.server.fastmcp import FastMCP\n${imports}\nmcp = FastMCP("bench")\n\n\n@mcp.tool()\ndef save(title):\n${calls}\n\nmcp.run()\n`,
  );
}
