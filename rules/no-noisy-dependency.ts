import { hintOf } from "../src/catalog/javascript/leaks.js";
import { NOISY_PACKAGES } from "../src/catalog/javascript/noisy.js";
import { createRule, reportWrites } from "../src/eslint/create-rule.js";
import { reportDependencies } from "../src/eslint/dependencies.js";
import { type MessageId, MESSAGES } from "../src/eslint/judge.js";
import { findNoisyPackages, type NamedPackage } from "../src/languages/javascript/writes/noisy.js";
import { coverOf } from "../src/languages/javascript/writes/redirect.js";

export default createRule<[{ packages?: (string | NamedPackage)[] }], MessageId>({
  name: "no-noisy-dependency",
  meta: {
    type: "problem",
    docs: { description: "Disallow letting a dependency print to a stdio server's stdout" },
    fixable: "code",
    hasSuggestions: true,
    schema: [
      {
        type: "object",
        additionalProperties: false,
        properties: {
          packages: {
            description: "More packages that print, when they are loaded or in some of their functions.",
            type: "array",
            uniqueItems: true,
            items: {
              anyOf: [
                { type: "string", minLength: 1 },
                {
                  type: "object",
                  additionalProperties: false,
                  required: ["name"],
                  properties: {
                    name: { description: "The module, as it is imported.", type: "string", minLength: 1 },
                    functions: {
                      description: "The functions that print. With none, loading the module does.",
                      type: "array",
                      minItems: 1,
                      uniqueItems: true,
                      items: { type: "string", minLength: 1 },
                    },
                    bypassesConsole: { description: "It writes to process.stdout itself.", type: "boolean" },
                  },
                },
              ],
            },
          },
        },
      },
    ],
    defaultOptions: [{}],
    messages: MESSAGES,
  },
  hint: hintOf(NOISY_PACKAGES),
  readsDependencies: true,
  create: (context, [{ packages = [] }]) =>
    reportWrites(context, (file) => {
      reportDependencies(context, "javascript", (print) => coverOf(file, print));
      return findNoisyPackages(file, packages);
    }),
});
