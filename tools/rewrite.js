/**
 * Rewrites the text of a checked source file.
 *
 * Each pass is given a writer, and returns a function that gives the new text of a node, or nothing to leave it.
 */
export function rewrite(file, checker, passes) {
  const added = [];
  let names = 0;
  const writer = {
    print,
    fresh: (name) => `${name}$$${++names}`,
    /** Adds a function to the top level. */
    add: (text) => added.push(text),
    isArray(node) {
      const type = checker.getNonNullableType(checker.getTypeAtLocation(node));
      const isArray = (each) => each !== checker.getAnyType() && checker.isArrayLikeType(each);
      return (type.isUnion() ? type.types : [type]).every(isArray);
    },
  };
  const rules = passes.map((pass) => pass(writer));

  function print(node) {
    for (const rule of rules) {
      const text = rule(node);
      if (text !== undefined) return text;
    }
    let [text, at] = ["", node === file ? 0 : node.getStart()];
    node.forEachChild((child) => {
      text += file.text.slice(at, child.getStart()) + print(child);
      at = child.end;
    });
    return text + file.text.slice(at, node.end);
  }

  return [print(file), ...added].join("\n");
}
