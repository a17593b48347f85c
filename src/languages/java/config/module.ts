export * from "../../jvm/config/module.js";
