/** Valid code that the grammar lacks, such as an `#if` in a chain of calls. */
import { blanked } from "../../tree-sitter/leniency.js";

const DIRECTIVE = /^[ \t]*#[ \t]*(?:if|elif|else|endif|region|endregion|pragma|nullable)\b.*/gm;
/** Arms after the first that hold no further directive, and nothing that a rule looks for. */
const QUIET_ARMS =
  /^[ \t]*#[ \t]*(?:elif|else)\b.*(?:\r?\n(?![ \t]*#|.*(?:Console|Process|Transport|Write)).*)*(?=\r?\n[ \t]*#[ \t]*e)/gm;

/** An empty interpolated string, and a variable that is named like a modifier. */
function respelt(text: string): string {
  return text.replace(/\$(?=""(?!"))/g, " ").replace(/\brequired\b(?=[.?[,;)]|\s*=)/g, "requirEd");
}

/** First with all arms, one after the other. Arms that each end one expression cannot be read together. */
export function respellingsOf(text: string): string[] {
  return [text, text.replace(QUIET_ARMS, blanked)].map((arms) => respelt(arms.replace(DIRECTIVE, blanked)));
}
