/** The SDK's client, in both major versions, as `Origin.api` spells it. */
const SDK = String.raw`^(?:npm:)?@modelcontextprotocol/(?:sdk|client)\b[^()]*\.`;

export const CLIENT = new RegExp(`${SDK}Client$`);
export const CLIENT_TRANSPORT = new RegExp(`${SDK}\\w+ClientTransport$`);
export const STDIO_TRANSPORT = new RegExp(`${SDK}StdioClientTransport$`);

/** The values of `stderr` that make a pipe. */
export const PIPED = ["pipe", "overlapped"];

/** The private field in which a stdio transport holds its child process. */
export const PROCESS_FIELD = "_process";

export const ADD_LISTENER = /^(?:on|once|addListener|prependListener|prependOnceListener)$/;
/** The events whose listener takes a stream's data. */
export const READING_EVENT = /^(?:data|readable)$/;
/** The members of a stream that do not read it. */
export const NOT_READING = /^(?:setEncoding|setMaxListeners|pause|unpipe|off|remove\w+|readable\w*|destroyed)$/;

/** Calls that give up on a server: by their name alone, or when they are made on something named like it. */
export const REJECTING_CALL = /^(?:reject\w*|rej|\w+Reject)$/;
export const ENDING_CALL = /^(?:close|kill|abort|exit)$/;
export const ENDED_NAME = /client|transport|proc|child|server|mcp|connection|session|controller/i;

/** Text that is in every error that `JSON.parse` throws, with or without its name. */
export const IN_EVERY_PARSE_ERROR = /^(?:SyntaxError:? ?|JSON)$/i;

const IMPORT = String.raw`@modelcontextprotocol/(?:sdk[\w@./-]*?/)?client`;

/** A rule's hint: the file imports the client, and holds this text after or before that. */
export function clientHint({ source }: RegExp): RegExp {
  return new RegExp(`${IMPORT}(?:(?=[^]*?${source})|(?<=${source}[^]*?))`);
}
