// CommonJS, because the preload shares it.

const KEYS = {
  method: ["jsonrpc", "id", "method", "params"],
  result: ["jsonrpc", "id", "result"],
  error: ["jsonrpc", "id", "error"],
};

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/** The value of JSON text, or undefined. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Other keys are refused, as the SDKs refuse them: a logger that prints a message adds its level and time. */
function parseMessage(text: string): import("./connection.js").Message | undefined {
  const value = text.includes("jsonrpc") ? parseJson(text) : undefined;
  if (!isObject(value) || value.jsonrpc !== "2.0") return undefined;
  const hasOnly = (keys: string[]): boolean => Object.keys(value).every((key) => keys.includes(key));
  const hasId = typeof value.id === "string" || typeof value.id === "number";
  const isValid =
    (typeof value.method === "string" && hasOnly(KEYS.method)) ||
    (hasId && "result" in value && hasOnly(KEYS.result)) ||
    (isObject(value.error) && typeof value.error.message === "string" && hasOnly(KEYS.error));
  return isValid ? value : undefined;
}

export = { isObject, parseJson, parseMessage };
