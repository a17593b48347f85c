import { configs } from "eslint-plugin-mcp-stdio";
import { format, resolveConfig } from "prettier";

export default {
  configEmoji: [
    ["recommended", "✅"],
    ["strict", "🔒"],
    ["java", "☕"],
    ["python", "🐍"],
    ["rust", "🦀"],
    ["go", "🐹"],
    ["csharp", "🟣"],
    ["kotlin", "🟠"],
    ["launch", "🚀"],
    ["client", "🔌"],
  ].filter(([name]) => name in configs),
  ignoreConfig: ["recommended-legacy", "strict-legacy", "markdown"],
  ruleDocSectionInclude: ["Examples"],
  postprocess: async (content, path) => format(content, { ...(await resolveConfig(path)), parser: "markdown" }),
};
