import javaRequireStderrLogger from "../../rules/java-require-stderr-logger.js";
import springRequireQuietStdout from "../../rules/spring-require-quiet-stdout.js";
import { BUILD_FILES } from "../catalog/jvm/spring.js";
import type { textPreset } from "./text.js";

export const JVM_OUTPUT = [
  "**/target/{classes,test-classes,generated-sources}/**",
  "**/build/{resources,generated}/**",
];

/** The presets of Java and Kotlin turn on the same rules for these, so both together report nothing twice. */
export const JVM_CONFIGS: Parameters<typeof textPreset>[1] = [
  {
    name: "java/loggers",
    syntax: "text",
    files: ["**/{logback,log4j2}{,-*}.xml"],
    ignores: JVM_OUTPUT,
    rules: { "java-require-stderr-logger": javaRequireStderrLogger },
  },
  {
    name: "java/spring",
    syntax: "text",
    files: ["**/application{,-*}.{properties,yml,yaml}", ...BUILD_FILES.map((name) => `**/${name}`)],
    ignores: JVM_OUTPUT,
    rules: {
      "java-require-stderr-logger": javaRequireStderrLogger,
      "spring-require-quiet-stdout": springRequireQuietStdout,
    },
  },
];
