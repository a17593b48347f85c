/** C# has no imports of files, so a specifier is a name as the code spells it: `Notes.Store`, or one of these. */

/** Before a type's name: the next file that holds a part of it. */
export const NEXT_PART = "+";
/** Before a method's name: the files with an extension method of that name. */
export const EXTENSION = ".";
/** After a generic type's name, and before the number of its type parameters. */
export const ARITY = "`";

export function withArity(name: string, arity: number): string {
  return arity > 0 ? `${name}${ARITY}${arity}` : name;
}
