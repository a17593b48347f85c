export * from "../jvm/runtime.js";
