export * from "../jvm/spring.js";
