/** Parsers load asynchronously and only when they are needed, while rules and the analysis cannot wait. */
import type { LoadedLanguage, SourceLanguage } from "./language.js";

const parsers = new Map<SourceLanguage, LoadedLanguage>();

class NotLoaded extends Error {
  readonly language: SourceLanguage;

  constructor(language: SourceLanguage) {
    super(`The parser of ${language.name} was asked for outside withParsers.`);
    this.language = language;
  }
}

/** Ask before changing any state, since the work around it may be started again. */
export function parserOf(language: SourceLanguage): LoadedLanguage {
  const parser = parsers.get(language);
  if (!parser) throw new NotLoaded(language);
  return parser;
}

/** Does the work. If it needs a parser that is not loaded, loads that and starts it again. */
export async function withParsers<Result>(work: () => Result): Promise<Result> {
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof NotLoaded)) throw error;
      parsers.set(error.language, await error.language.load());
    }
  }
}
