import { createRequire } from "node:module";
import type * as Semver from "semver";
import { NOISY_PACKAGES, type NoisyPackage } from "../catalog/noisy.js";
import { versionRangeOf } from "../project/versions.js";
import type { Call, Node } from "../syntax/nodes.js";
import { literalOf } from "../syntax/values.js";
import { replace, setOption } from "./edits.js";
import type { LintedFile } from "./linted-file.js";
import { risky, safe, type Write } from "./write.js";

const require = createRequire(import.meta.url);

/** Text that any file with a known noisy package holds. */
export const NOISY_HINT = new RegExp(NOISY_PACKAGES.map(({ name }) => name).join("|"));

export function findNoisyPackages(file: LintedFile): Write[] {
  return NOISY_PACKAGES.filter(({ name }) => file.text.includes(name)).flatMap((noisy) => {
    const version = new Version(noisy.name, file.path);
    const { quietVariable } = noisy;
    const variable =
      quietVariable && version.mayBe(quietVariable.versions) ? [`process.env.${quietVariable.name}`] : [];
    const base = {
      fact: `${noisy.name} ${version.range ?? ""}`.trim() + " prints to stdout",
      stoppedBy: [...noisy.stoppedBy, ...variable],
    };
    const calls = file.calls((api) => noisy.functions.some((name) => api === `${noisy.name}.${name}`));
    return [
      ...calls.flatMap(({ node }) => noisyCall(file, node, noisy, version, base) ?? []),
      ...(version.is(noisy.versions) ? noisyImports(file, noisy, base) : []),
    ];
  });
}

type Base = Pick<Write, "fact" | "stoppedBy">;

function noisyCall(file: LintedFile, call: Call, noisy: NoisyPackage, version: Version, base: Base): Write | undefined {
  const [options] = call.arguments;
  const { quietOption, loudOption } = noisy;
  if (
    loudOption &&
    version.is(loudOption.versions) &&
    file.values.found(options, [loudOption.key]).some((value) => literalOf(value) === true)
  ) {
    const action = `Turn ${loudOption.key} off.`;
    return {
      ...base,
      node: call,
      stoppedBy: noisy.stoppedBy,
      action,
      remedies: [risky(action, setOption(file, call, 0, loudOption.key, "false"))],
    };
  }

  const quiet = file.values.lookup(options, [quietOption]);
  const isLoud = quiet.some(
    (option) => option.kind === "missing" || (option.kind === "found" && literalOf(option.value) === false),
  );
  if (!isLoud || !version.is(noisy.versions)) return undefined;
  const action = `Pass ${quietOption}: true.`;
  return {
    ...base,
    node: call,
    action,
    isBanner: true,
    remedies: [safe(action, setOption(file, call, 0, quietOption, "true"))],
  };
}

function noisyImports(file: LintedFile, { name, noisyModule, quietOption }: NoisyPackage, base: Base): Write[] {
  if (noisyModule === undefined) return [];
  const action = `Call config({ ${quietOption}: true }) instead.`;
  const call = `.config({ ${quietOption}: true })`;
  const declarations = file.sourceCode.ast.body.filter(
    (node) => node.type === "ImportDeclaration" && node.source.value === noisyModule,
  );
  const isRequire = (node: Node): boolean => node.type === "CallExpression";
  return [
    // The call runs after the file's other imports, which may have needed the variables.
    ...declarations.map((node) => ({
      ...base,
      node,
      action,
      isImport: true,
      remedies: [risky(action, replace(node, `import dotenvx from "${name}"; dotenvx${call};`))],
    })),
    ...file.uses(noisyModule).map(({ node }) => ({
      ...base,
      node,
      action,
      remedies: isRequire(node) ? [risky(action, replace(node, `require("${name}")${call}`))] : [],
    })),
  ];
}

/** What is known of the version of a package that a file loads. */
class Version {
  readonly range: string | undefined;
  // Loaded here, since few files need it and it is slow to load.
  readonly #semver = require("semver") as typeof Semver;

  constructor(name: string, file: string) {
    const range = versionRangeOf(name, file);
    this.range = range !== undefined && this.#semver.validRange(range) !== null ? range : undefined;
  }

  is(versions: string): boolean {
    return this.#semver.subset(this.range ?? "*", versions);
  }

  mayBe(versions: string): boolean {
    return this.#semver.intersects(this.range ?? "*", versions);
  }
}
