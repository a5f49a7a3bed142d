// One line of a ping log. No pattern needs a word of English, since ping speaks the system's language, often in a code
// page that we do not decode.
import { quote } from "../../core/error.ts";
import { unitMsOf } from "./cells.ts";
import { checkedRtt, lineError } from "./samples.ts";

const SEQUENCE = /(?:seq|icmp_req)\w*[= ](\d+)/i;
const HOPS = /(?:ttl|hlim)=\d+/i;
/** A time with its label and unit. A summary's figures have a space after `=`. */
const FIGURE = /([a-z]{0,12}) ?(?:=|(<) ?)(\d+(?:[.,]\d+)?)\s?(ms|(?:[nuμ]s|s|sec|usec)\b|[^\s -~])/gi;
const ROUND_TRIP_LABEL = /^(rtt|time)$/i;
/** fping labels nothing: its line has the host, the ping's number, and the size and time of any reply. */
const FPING = /(?:^|\s)(\S+) +: \[(\d+)\], (?:\d+ bytes, (\d+(?:[.,]\d+)?) ms)?/;
const UNDER_1_MS = 0.5;

/** Whether only a ping program would print this line. */
export function isPingLine(line: string): boolean {
  const signs = /seq=\d|icmp_seq \d|ttl=\d|: \S+ ?(=|< ?)\d+ ?(ms|[^ -~])|^ping(ing)? \S+ .*\d\)? (data )?bytes/i;
  return signs.test(line) || FPING.test(line);
}

export function sequenceIn(line: string): number | undefined {
  const digits = SEQUENCE.exec(line)?.[1] ?? FPING.exec(line)?.[2];
  return digits === undefined ? undefined : Number(digits);
}

export function fpingHostIn(line: string): string | undefined {
  return FPING.exec(line)?.[1];
}

/** A line's only time, or the one that is labelled as the round trip. `null` if it has none. */
export function roundTripIn(line: string, index: number): number | null {
  const valueOf = (digits: string): number => Number(digits.replace(",", "."));
  const unlabelled = FPING.exec(line)?.[3];
  if (unlabelled) return checkedRtt(valueOf(unlabelled), index);
  const figures = [...line.replace(SEQUENCE, "").replace(HOPS, "").matchAll(FIGURE)];
  // A code page that is not decoded can make a size look like a time, but such a time has no label that we can read.
  const labelled = figures.filter(([, label]) => label);
  const figure = labelled.length > 1 ? labelled.find(([, label]) => ROUND_TRIP_LABEL.test(label!)) : figures.at(-1);
  if (!figure && labelled.length > 1) {
    const labels = labelled.map(([, label]) => quote(label)).join(", ");
    throw lineError(index, `any of ${labels} could be the round trip. Label it rtt= or time=.`);
  }
  if (!figure) return null;
  const [, , under, digits, unit] = figure;
  return under ? UNDER_1_MS : checkedRtt(valueOf(digits!) * (unit === "ms" ? 1 : (unitMsOf(unit!) ?? 1)), index);
}
