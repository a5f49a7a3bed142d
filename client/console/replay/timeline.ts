// Who held what, as the server judged it and as each viewer was shown it, on one axis of time.
import type { BodyMode } from "../../../schema/shared.ts";
import { el } from "../../app/dom.ts";
import { seatColour, seatMark } from "../../three/kit/palette.ts";
import type { BodyView } from "../../net/view.ts";
import { SERVER, type Tape } from "./tape.ts";

interface Change {
  timeMs: number;
  mode: BodyMode;
  /** The holders, or in flight the last ones. */
  seats: number[];
}

const TICKS_S = [1, 2, 5, 10, 20, 30, 60, 120, 300, 600];
const MOST_TICKS = 12;
const MOST_BODIES = 4;

/** A body that two carry names both. */
function stateOf(
  timeMs: number,
  { mode, holder, holders }: Pick<BodyView, "mode" | "holder"> & { holders?: number[] },
): Change {
  return { timeMs, mode, seats: holders ?? (holder ? [holder] : []) };
}

function changesOf(tape: Tape, viewer: number, id: string): Change[] {
  const states =
    viewer === SERVER
      ? tape.authority.filter(({ value }) => value.body === id).map(({ timeMs, value }) => stateOf(timeMs, value))
      : tape.frames
          .get(viewer)!
          .flatMap(({ nowMs, bodies }) => bodies.filter((body) => body.id === id).map((body) => stateOf(nowMs, body)));
  let last: number[] = [];
  return states
    .filter(({ mode, seats }, i) => mode !== states[i - 1]?.mode || seats.join() !== states[i - 1]?.seats.join())
    .map((change) => ({ ...change, seats: (last = change.seats.length > 0 ? change.seats : last) }));
}

/** The lanes, with `slider` over them. */
export function timeline(tape: Tape, slider: HTMLInputElement): HTMLElement[] {
  const { fromMs, toMs, about } = tape;
  const percent = (spanMs: number): string => `${(100 * spanMs) / (toMs - fromMs)}%`;
  const at = (timeMs: number, className: string, text = ""): HTMLElement => {
    const mark = el("span", { className }, text);
    mark.style.left = percent(timeMs - fromMs);
    return mark;
  };
  const lane = (label: string, marks: HTMLElement[], className = "lane"): HTMLElement[] => [
    el("span", { className: "faint" }, label),
    el("div", { className, role: "img", ariaLabel: label || "Time" }, ...marks),
  ];
  const spans = (changes: Change[]): HTMLElement[] =>
    changes.flatMap(({ timeMs, mode, seats }, i) => {
      if (mode === "rest") return [];
      const span = at(
        timeMs,
        mode === "held" ? "held" : "flight",
        mode === "held" ? seats.map(seatMark).join(" ") : "",
      );
      span.style.width = percent((changes[i + 1]?.timeMs ?? toMs) - timeMs);
      // Seat 0 has a neutral colour.
      span.style.background = `linear-gradient(${seatColour(seats[0] ?? 0)} 50%, ${seatColour(seats.at(-1) ?? 0)} 50%)`;
      return [span];
    });

  const viewers = [...new Set([SERVER, ...tape.frames.keys()])];
  const held = [...tape.frames.values()]
    .flat()
    .flatMap(({ bodies }) => bodies.filter(({ holder }) => holder).map(({ id }) => id));
  const moved = tape.authority.filter(({ value }) => value.mode !== "rest").map(({ value }) => value.body);
  const bodies = [...new Set([...moved, ...held])].sort().slice(0, MOST_BODIES);
  const holdings = bodies.flatMap((id) =>
    viewers.flatMap((viewer) => {
      const changes = changesOf(tape, viewer, id);
      const who = viewer === SERVER ? "Server" : `${seatMark(viewer)} P${viewer} saw`;
      return changes.length > 0 ? lane(bodies.length > 1 ? `${who}: ${id}` : who, spans(changes)) : [];
    }),
  );
  const flags = tape.events.filter(({ value }) => value.type === "flag");
  const flagLanes = [...new Set(flags.map(({ value }) => String(value.kind)))].flatMap((kind) =>
    lane(
      `Flag: ${kind}`,
      flags.filter(({ value }) => value.kind === kind).map(({ timeMs }) => at(timeMs, "event")),
    ),
  );
  const lengthS = (toMs - about.startAtMs) / 1000;
  const tickS = TICKS_S.find((step) => lengthS / step <= MOST_TICKS) ?? Math.ceil(lengthS / MOST_TICKS);
  const ticks = Array.from({ length: Math.round(lengthS / tickS) }, (_, i) =>
    at(about.startAtMs + i * tickS * 1000, "", `${i * tickS} s`),
  );
  const key = "A thick bar: held, in the holder's colour. A thin bar: in flight, in the thrower's. None: at rest.";
  return [
    el(
      "div",
      { className: "timeline" },
      ...lane("", ticks, "lane ruler"),
      ...holdings,
      ...flagLanes,
      ...(holdings.length > 0 ? [] : lane("Seek", [])),
      slider,
    ),
    ...(holdings.length > 0 ? [el("p", { className: "faint key" }, key)] : []),
  ];
}
