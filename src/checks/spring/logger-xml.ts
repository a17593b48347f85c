/** What the checks of logback's and log4j2's XML files share. */
import type { XmlElement } from "@rgrove/parse-xml";
import type { Located } from "../../findings/located.js";
import type { ConfigEdit } from "../../formats/edit-check.js";
import { childrenOf } from "../../formats/xml.js";

export interface LoggerFinding extends Located {
  /** It looks `System.out` up at each write, so `System.setOut` moves it. */
  followsSystemOut: boolean;
}

export function startTagOf(text: string, { start, end }: XmlElement): string {
  const source = text.slice(start, end);
  return /^<(?:"[^"]*"|'[^']*'|[^>])*>/.exec(source)?.[0] ?? source;
}

/** Both loggers take an option in any letter case, and log4j2 as an attribute or an element. */
export function optionOf(element: XmlElement, name: string): string | undefined {
  const isNamed = (other: string): boolean => other.toLowerCase() === name.toLowerCase();
  return (
    Object.entries(element.attributes).find(([key]) => isNamed(key))?.[1] ??
    childrenOf(element).find((child) => isNamed(child.name))?.text
  );
}

/** Replaces an attribute, or adds it last. */
export function withAttribute(text: string, element: XmlElement, name: string, value: string): ConfigEdit {
  const place = new RegExp(String.raw`(?<=\s)${name}\s*=\s*(?:"[^"]*"|'[^']*')|(?=\s*\/?>$)`, "di");
  const [start, end] = place.exec(startTagOf(text, element))?.indices?.[0] ?? [0, 0];
  return {
    range: [element.start + start, element.start + end],
    text: `${start === end ? " " : ""}${name}="${value}"`,
    change: { isKey: (key) => key.endsWith(`.${name}`), value },
  };
}
