import { spawnSync } from "node:child_process";
import path from "node:path";

/** Runs a Node program that prints a JSON report. With `leaks`, it fails unless exactly those were found. */
function measure({ root, leaks, reset }, args) {
  reset?.();
  const start = performance.now();
  const { output } = spawnSync(
    process.execPath,
    ["-r", path.join(import.meta.dirname, "usage.cjs"), ...args, "--format", "json"],
    {
      cwd: root,
      encoding: "utf8",
      stdio: ["ignore", "pipe", "pipe", "pipe"],
      maxBuffer: 2 ** 30,
    },
  );
  const seconds = (performance.now() - start) / 1000;
  const report = JSON.parse(output[1] || JSON.stringify(output[2]));
  const found = report.diagnostics?.length ?? report.flatMap?.(({ messages }) => messages).length;
  if (found === undefined || found !== (leaks ?? found))
    throw new Error(`${args.join(" ")} found ${found} of ${leaks} leaks. ${output[2]}`);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(output[3]);
  return { seconds, cpu: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 };
}

/** Each run is `[project, arguments]`. Rounds are interleaved, so that a busy moment falls on every program alike. */
export function sample(rounds, runs) {
  const samples = Object.fromEntries(Object.keys(runs).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++)
    for (const [name, [project, args]] of Object.entries(runs)) samples[name].push(measure(project, args));
  return samples;
}

const sorted = (values) => values.toSorted((a, b) => a - b);

export const median = (values) => sorted(values)[values.length >> 1];

export function printRow(label, figure, detail = "") {
  console.log(`${label.padEnd(62)}${figure.padStart(8)}   ${detail}`.trimEnd());
}

/** Each run is held against the one of its own round. */
export function compare(label, samples, bases, key = "seconds") {
  const ratiosOf = (field) => sorted(samples.map((each, round) => each[field] / bases[round][field]));
  const ratios = ratiosOf(key);
  const details = [
    `${[samples, bases].map((runs) => median(runs.map((each) => each[key])).toFixed(2)).join(" / ")} ${key}`,
    `rounds from ${ratios[0].toFixed(2)} to ${ratios.at(-1).toFixed(2)}`,
    ...(key === "seconds" ? [`${median(ratiosOf("cpu")).toFixed(2)}x in CPU time`] : []),
  ];
  printRow(label, `${median(ratios).toFixed(2)}x`, details.join(", "));
}
