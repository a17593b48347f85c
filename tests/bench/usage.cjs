// Preloaded into each measured process: reports its peak memory and its CPU time on descriptor 3.
if (process.getBuiltinModule("node:worker_threads").isMainThread) {
  process.on("exit", () => process.getBuiltinModule("node:fs").writeSync(3, JSON.stringify(process.resourceUsage())));
}
