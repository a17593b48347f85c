import javaNoInheritedIo from "../../rules/java-no-inherited-io.js";
import javaNoStdout from "../../rules/java-no-stdout.js";
import javaRequireStderrLogger from "../../rules/java-require-stderr-logger.js";
import springRequireQuietStdout from "../../rules/spring-require-quiet-stdout.js";
import { BUILD_FILES } from "../catalog/java/spring.js";
import { textPreset } from "./text.js";

const JAVA_OUTPUT = ["**/target/{classes,test-classes,generated-sources}/**", "**/build/{resources,generated}/**"];

export const java = textPreset("java", [
  {
    name: "java",
    syntax: "java",
    files: ["**/*.java"],
    ignores: JAVA_OUTPUT,
    rules: {
      "java-no-inherited-io": javaNoInheritedIo,
      "java-no-stdout": javaNoStdout,
      "java-require-stderr-logger": javaRequireStderrLogger,
    },
  },
  {
    name: "java/loggers",
    syntax: "text",
    files: ["**/{logback,log4j2}{,-*}.xml"],
    ignores: JAVA_OUTPUT,
    rules: { "java-require-stderr-logger": javaRequireStderrLogger },
  },
  {
    name: "java/spring",
    syntax: "text",
    files: ["**/application{,-*}.{properties,yml,yaml}", ...BUILD_FILES.map((name) => `**/${name}`)],
    ignores: JAVA_OUTPUT,
    rules: {
      "java-require-stderr-logger": javaRequireStderrLogger,
      "spring-require-quiet-stdout": springRequireQuietStdout,
    },
  },
]);
