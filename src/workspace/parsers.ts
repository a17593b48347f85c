/** Parsers load asynchronously and only when they are needed, while rules and the analysis cannot wait. */

interface Loadable<Parser = unknown> {
  name: string;
  load(): Promise<Parser>;
}

const parsers = new Map<Loadable, unknown>();

class NotLoaded extends Error {
  readonly language: Loadable;

  constructor(language: Loadable) {
    super(`The parser of ${language.name} was asked for outside withParsers.`);
    this.language = language;
  }
}

/** Ask before changing any state, since the work around it may be started again. */
export function parserOf<Parser>(language: Loadable<Parser>): Parser {
  const parser = parsers.get(language);
  if (!parser) throw new NotLoaded(language);
  return parser as Parser;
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
