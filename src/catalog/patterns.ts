/** A pattern for these paths and no others. */
export function exactly(...paths: readonly string[]): RegExp {
  return new RegExp(`^(?:${paths.map(literally).join("|")})$`);
}

export function literally(text: string): string {
  return text.replace(/\W/g, "\\$&");
}
