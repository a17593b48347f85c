import { parseXml, XmlElement, XmlError, XmlText } from "@rgrove/parse-xml";

/** The root element, or why the text is not XML. */
export function parseXmlRoot(text: string): XmlElement | XmlError | null {
  try {
    return parseXml(text, { includeOffsets: true, ignoreUndefinedEntities: true }).root;
  } catch (error) {
    if (error instanceof XmlError) return error;
    if (error instanceof RangeError) return new XmlError("Elements are nested too deeply", 0, text);
    throw error;
  }
}

export function childrenOf({ children }: XmlElement): XmlElement[] {
  return children.filter((child) => child instanceof XmlElement);
}

export function xmlData(text: string): unknown {
  const root = parseXmlRoot(text);
  return root instanceof XmlElement ? dataOf(root) : undefined;
}

/** A child is keyed by its place among those of its name, so that a new child leaves the others' keys alone. */
function dataOf(element: XmlElement): Map<string, unknown> {
  const data = new Map<string, unknown>(Object.entries(element.attributes));
  const text = element.children.map((child) => (child instanceof XmlText ? child.text : "")).join("");
  if (text.trim() !== "") data.set("#text", text.trim());
  const counts = new Map<string, number>();
  for (const child of childrenOf(element)) {
    const count = counts.get(child.name) ?? 0;
    counts.set(child.name, count + 1);
    data.set(`${child.name}[${count}]`, dataOf(child));
  }
  return data;
}
