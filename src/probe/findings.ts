import type { Attribution } from "./attribution.js";
import type { Connection } from "./connection.js";
import type { Finding, Source } from "./report.js";
import type { Sighting } from "./strays.js";

/** The stray lines of one start, each with its sources and the step in which it was written. */
export function findingsOf(connection: Connection, attribution: Attribution, revision: string | null): Finding[] {
  const findingOf = ({ step: { phase, request }, stray }: Sighting, sources: Source[], buffered: boolean): Finding => ({
    phase,
    request,
    ...stray,
    sources,
    buffered,
    revision,
  });
  const arrived = connection.strays.sightings.map((sighting) => {
    const { sources, written } = attribution.originOf(sighting);
    const step = written === undefined ? sighting.step : connection.stepAt(written);
    return findingOf({ ...sighting, step }, sources, false);
  });
  const held = attribution.held().flatMap(({ text, sources, written }) => {
    const sighting = connection.strays.add(connection.stepAt(written), text, Buffer.byteLength(text));
    return sighting ? findingOf(sighting, sources, true) : [];
  });
  return [...arrived, ...held];
}
