import fs from "node:fs";
import path from "node:path";
import { mustRun, run } from "../support/run.ts";

export const RESOURCES = "src/main/resources";
export const SERVE = "new StdioServerTransportProvider(mapper);";

/** The sources of one module, by class: `{ "acme.App": code }`. Each starts on the line of its `package`. */
export function classes(sources, module = "") {
  return Object.fromEntries(
    Object.entries(sources).map(([name, code]) => [
      `${module}src/main/java/${name.replaceAll(".", "/")}.java`,
      `package ${name.slice(0, name.lastIndexOf("."))}; ${code}`,
    ]),
  );
}

export const SDK_SERVER = { "acme.Server": `class Server { public static void main(String[] args) { ${SERVE} } }` };
export const SPRING_APP = {
  "acme.App":
    "@SpringBootApplication class App { public static void main(String[] a) { SpringApplication.run(App.class, a); } }",
};

export function pom(artifacts, extra = "") {
  const dependencies = artifacts.map((name) => `<dependency><artifactId>${name}</artifactId></dependency>`);
  return `<project>${extra}<dependencies>\n${dependencies.join("\n")}\n</dependencies></project>`;
}

export const REPLY = '{"jsonrpc":"2.0","id":1,"result":{}}\n';
const SERVER = "src/main/java/acme/Server.java";

/** A server that reads requests itself, does its work, and replies once. */
export const ownServer = (imports, work) =>
  classes({
    "acme.Server": `import java.io.*; ${imports}
public class Server {
  public static void main(String[] args) throws Exception {
    new BufferedReader(new InputStreamReader(System.in)).readLine();
    Work.run();
    System.out.print(${JSON.stringify(REPLY)});
  }
}`,
    "acme.Work": `import java.io.*; ${imports}\nclass Work { static void run() throws Exception {\n${work}\n} }`,
  });

export function compileAndRun(root, libraries = []) {
  const classPath = ["out", RESOURCES, ...libraries].join(path.delimiter);
  const sources = fs
    .readdirSync(path.join(root, path.dirname(SERVER)))
    .map((name) => `${path.dirname(SERVER)}/${name}`);
  mustRun(root, "javac", ["-proc:none", "-d", "out", "-cp", classPath, ...sources]);
  return run(root, "java", ["-cp", classPath, "acme.Server"], { JAVA_TOOL_OPTIONS: undefined });
}
