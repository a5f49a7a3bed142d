// People put the time on ping's lines with `ping -D`, `ts`, `date`, PowerShell or a logger, each in its own way.
import { median } from "../median.ts";
import { clockTimesOf } from "./cells.ts";
import { isPingLine } from "./reply.ts";

export interface Stamp {
  ms: number;
  /** The true time is up to this much later. */
  grainMs: number;
}

/** When a ping's reply was printed. `at` is the ping's place in the log. */
export interface Arrival extends Stamp {
  at: number;
  rttMs: number;
}

/** A time of day. It does not start inside an address, or at the day of a date. */
const CLOCK =
  /(?:(?<![\w:.+]|\d{4}[-/]\d\d[-/])|(?<=\d[T_]|[-/](?:\d\d|\d{4}):))\d{1,2}:\d\d(?::\d\d(?:\.\d+|,\d+(?! bytes| packets)|:\d{3}\b)?)?(?!\d)(?: ?[ap]\.?m\b\.?)?/i;
/** A date and a time without colons, as in a file's name. */
const PACKED = /(?<![\w.])(\d{4}-?\d\d-?\d\d|\d\d?\.\d\d?\.\d{4})[-T_ ]?([0-2]\d)[-.]?([0-5]\d)[-.]?([0-5]\d)(?!\d)/;
/** A time alone, as 09h15m00s or 09.15.00. */
const LETTERED = /(?<![\w.:])([0-2]\d)[h.]([0-5]\d)[m.]([0-5]\d)s?(?![\w.])/;
/** A time as `date` words it in Japanese, Chinese or Korean. */
const EAST_ASIAN = /(?<!\d)(\d\d?)[時时시] ?(\d\d)[分분] ?(\d\d)[秒초]/;
/** Unix time in any unit, or the seconds since the start. */
const COUNT = /^[[(]?\s*(\d{10,19}(?:[.,]\d+)?|\d+[.,]\d+)s?(?=[\]):,;|\s]|$)/;
const LAST_COUNT = /[\s,;|[(]{1,5}(\d{10,19}(?:[.,]\d+)?)[\])]?$/;
const ZONE_AND_YEAR = /^(?: ?(?:Z|[+-]\d\d(?::?\d\d)?|(?!PING)[A-Z]{2,5})(?![\w.]))?(?: \d{4}(?![\w.]|:\w))?/;
const MARKS = /^[-\])>:|,;\s]+/;
const DAY_OR_MONTH = "mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";
const LAST_DATE = new RegExp(
  `(?:(?:^|[-\\s,;|[(@]{1,5})(?:\\d[\\d./-]{0,9}T?|(?:${DAY_OR_MONTH})[a-z]{0,6})){0,5}[-\\s,;|[(@]{0,5}$`,
  "i",
);
/** A clock further into a line than this is not a stamp before it. */
const LONGEST_DATE = 40;
/** A step this many times the usual one is a pause in the log or a change of the clock. */
const LONGEST_STEP = 30;

/** Takes the stamps off the lines. `reply` is a line with a reply, which shows on which side they stand. */
export function unstamped(lines: string[], reply: string): { texts: string[]; stamps: (Stamp | undefined)[] } {
  const withColons = (line: string): string =>
    CLOCK.test(line)
      ? line
      : line.replace(PACKED, "$1 $2:$3:$4").replace(LETTERED, "$1:$2:$3").replace(EAST_ASIAN, "$1:$2:$3");
  const before = !isPingLine(withColons(reply).split(CLOCK)[0]!);
  const stamps: (Stamp | undefined)[] = [];
  const clocks: { text: string; index: number }[] = [];
  const texts = lines.map((given, index) => {
    const line = withColons(given);
    const clock = CLOCK.exec(line);
    if (clock && (!before || clock.index <= LONGEST_DATE)) {
      clocks.push({ text: clock[0].replace(/\.(?=m)/i, "").replace(/:(?=\d{3})/, "."), index });
      const rest = line.slice(clock.index + clock[0].length);
      return before
        ? rest.replace(ZONE_AND_YEAR, "").replace(MARKS, "")
        : line.slice(0, clock.index).replace(LAST_DATE, "");
    }
    const count = COUNT.exec(line) ?? LAST_COUNT.exec(line);
    if (!count) return line;
    const value = Number(count[1]!.replace(",", "."));
    const unitMs = value < 1e12 ? 1000 : 1000 / 1000 ** Math.floor(Math.log10(value / 1e9) / 3);
    stamps[index] = { ms: value * unitMs, grainMs: /[.,]/.test(count[1]!) ? 0 : unitMs };
    return line.replace(count[0], "").replace(MARKS, "");
  });
  clockTimesOf(clocks).forEach((ms, i) => {
    const { text, index } = clocks[i]!;
    stamps[index] = { ms, grainMs: /\d[.,]\d/.test(text) ? 0 : /:.*:/.test(text) ? 1000 : 60_000 };
  });
  return { texts, stamps };
}

/**
 * When each of `count` pings was sent, from 0. It is undefined if the stamps do not tell, or are too coarse to
 * contradict pings that are `likelyMs` apart.
 */
export function sendTimesMs(count: number, arrivals: Arrival[], likelyMs: number): number[] | undefined {
  const sorted = arrivals.toSorted((a, b) => a.at - b.at);
  const [first] = sorted;
  if (!first) return undefined;
  const coarse = first.grainMs >= 1000;
  const offMs = ({ at, ms, rttMs }: Arrival): number => ms - rttMs - at * likelyMs;
  if (coarse && sorted.every((it) => Math.abs(offMs(it) - offMs(first)) <= 1.1 * first.grainMs)) return undefined;

  // A coarse stamp tells the time only where it changes.
  const changes = sorted.filter(({ ms }, i) => !coarse || ms !== sorted[i - 1]?.ms);
  if (changes.length > 2 && changes[1] !== sorted[1]) changes.shift();
  const known = changes.map(({ at, ms, rttMs }) => ({ at, ms: coarse ? ms : ms - rttMs }));
  const stepsMs = known.slice(1).map(({ at, ms }, i) => (ms - known[i]!.ms) / (at - known[i]!.at));
  const usualMs = median(stepsMs);
  // Stamps that often fall are not times: `ts -i` prints the gap since the line before.
  if (!(usualMs >= 1) || stepsMs.filter((ms) => ms < 0).length > 1 + stepsMs.length / 4) return undefined;

  const timesMs = [0];
  for (let at = 1, next = 0, sumMs = 0; at < count; at++) {
    while (at > (known[next]?.at ?? Infinity)) next++;
    const stepMs = stepsMs[next - 1] ?? usualMs;
    sumMs += stepMs >= 0 && stepMs <= LONGEST_STEP * usualMs ? stepMs : usualMs;
    timesMs.push(Math.round(sumMs * 100) / 100);
  }
  return timesMs;
}
