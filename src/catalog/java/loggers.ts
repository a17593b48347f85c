export * from "../jvm/loggers.js";
