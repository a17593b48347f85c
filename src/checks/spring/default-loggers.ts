/** Finds the loggers on a module's class path that nothing sets up. */
import path from "node:path";
import type { DefaultLogger } from "../../catalog/jvm/loggers.js";
import type { JvmModule } from "../../languages/jvm/config/module.js";

/** `configs` are the files that the module may have on its class path. */
export function isLeftAlone(logger: DefaultLogger, module: JvmModule, configs: readonly string[]): boolean {
  return (
    module.dependsOn(logger.broughtBy) &&
    !module.dependsOn(logger.rival) &&
    !module.excludes(logger.excluded) &&
    !configs.some((file) => logger.config.test(path.basename(file))) &&
    !module.hasCode(logger.inCode)
  );
}

export function isLoggedTo({ logsIn, logsThrough }: DefaultLogger, module: JvmModule): boolean {
  return (logsThrough !== undefined && module.dependsOn(logsThrough)) || module.hasCode(logsIn);
}
