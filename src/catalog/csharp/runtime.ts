export const TEST_FILE = /(?!)/;
export const SCRIPT_FILE = /(?!)/;
/** Text that names an MCP SDK. */
export const SDK_MENTION = /(?!)/;
