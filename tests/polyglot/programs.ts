import { isMissing } from "../support/programs.ts";

export const PYTHON = process.env.MCP_STDIO_TEST_PYTHON ?? "python3";
export const jars = (...names) => names.map((name) => `/usr/share/java/${name}.jar`);

export const lacksPython = (...modules) => isMissing(PYTHON, ["-c", `import ${["sys", ...modules].join(", ")}`]);
export const lacksJava = (classPath = []) =>
  isMissing("javac") || classPath.some((jar) => isMissing("jar", ["--list", "--file", jar]));
