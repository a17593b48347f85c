// CommonJS, because the preload shares it.

type Message = import("./connection.js").Message;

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

/**
 * What was meant as a message, though it may be a faulty one. Other keys are refused, as the SDKs refuse them: a logger
 * that prints a message adds its level and time.
 */
function isAttempt(value: unknown): value is Message {
  if (!isObject(value) || value.jsonrpc !== "2.0") return false;
  const hasOnly = (keys: string[]): boolean => Object.keys(value).every((key) => keys.includes(key));
  const hasId = typeof value.id === "string" || typeof value.id === "number";
  return (
    (typeof value.method === "string" && hasOnly(KEYS.method)) ||
    (hasId && "result" in value && hasOnly(KEYS.result)) ||
    (isObject(value.error) && typeof value.error.message === "string" && hasOnly(KEYS.error))
  );
}

function isMessage(value: unknown): value is Message {
  if (!isAttempt(value)) return false;
  const { params = {}, error } = value;
  return isObject(params) && !Array.isArray(params) && (!error || Number.isInteger(error.code));
}

/** Requests and notifications, or else replies. */
function isBatch(value: unknown): value is Message[] {
  if (!Array.isArray(value) || !value.every(isMessage)) return false;
  return new Set(value.map(({ method }) => method === undefined)).size === 1;
}

/** The value of a line that may hold messages. */
function parseLine(text: string): unknown {
  return text.includes("jsonrpc") ? parseJson(text) : undefined;
}

function parseMessage(text: string): Message | undefined {
  const value = parseLine(text);
  return isMessage(value) ? value : undefined;
}

export = { isAttempt, isBatch, isMessage, isObject, parseJson, parseLine, parseMessage };
