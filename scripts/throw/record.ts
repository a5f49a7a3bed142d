// Has bots play fire under both netcodes with one seed, and keeps what the third player was shown of the first throw.
import type { Point, RecordedThrow, SeenThrow } from "../../client/app/landing/recorded.ts";
import { holderIn, onFloor } from "../../rooms/fire/seen.ts";
import type { FireView } from "../../rooms/fire/client.ts";
import { scheduler } from "../../core/scheduler.ts";
import { startOf } from "../../rooms/fire/rules/layout.ts";
import { nominalDelays } from "../../impairment/index.ts";
import { landedBefore, touches } from "../../rooms/fire/kit.ts";
import { simulate } from "../../loadtest/index.ts";
import type { FireRoom } from "../../rooms/fire/room.ts";
import type { Netcode } from "../../schema/index.ts";
import { distance, dot, normalize, sub, type Vec3 } from "../../schema/vector.ts";

const PRESET = "fire-2";
const THROWER = 1;
/** How much is kept from before the release, and from after the catch. */
const MARGIN_MS = 700;
const SEEN_MS = 4000;
const MOST_SEEDS = 10;

type Played = Omit<RecordedThrow, "seen"> & { seen: SeenThrow };

const round = (value: number): number => Number(value.toFixed(3));

/** The frames at which a view shows the first throw leave the thrower, and reach `catcher`. */
function ends(view: FireView[], catcher: number): [thrown: number, caught: number] {
  const caught = view.findIndex((frame) => holderIn(frame) === catcher);
  return [view.findLastIndex((frame, i) => i < caught && holderIn(frame) === THROWER), caught];
}

function asSeen(view: FireView[], catcher: number): SeenThrow {
  const [thrown, caught] = ends(view, catcher);
  const [thrownMs, caughtMs] = [view[thrown]!.nowMs, view[caught]!.nowMs];
  const from = startOf(THROWER).position;
  const along = normalize(sub(startOf(catcher).position, from));
  const side = (position: Vec3): Point => [round(dot(sub(position, from), along)), round(position.y)];
  const timeOf = ({ nowMs }: FireView): number => round((nowMs - thrownMs) / 1000);
  const shown = view.filter(({ nowMs }) => nowMs > thrownMs - MARGIN_MS && nowMs < caughtMs + MARGIN_MS);
  const positions = shown.map(({ bodies }) => bodies[0]!.pose.position);
  const stepsM = positions.map((position, i) => distance(position, positions[i - 1] ?? position));
  const lengthM = Math.max(...stepsM);
  const landed = shown.find(onFloor);
  return {
    frames: shown.map((frame, i) => ({
      atS: timeOf(frame),
      body: side(positions[i]!),
      holder: holderIn(frame) === THROWER ? "thrower" : holderIn(frame) === catcher ? "catcher" : "nobody",
      people: [THROWER, catcher].map((seat) => {
        const { head, right } = frame.avatars.find((avatar) => avatar.seat === seat)!;
        return { head: side(head.position), hand: side(right.position) };
      }),
    })),
    floorS: landed && timeOf(landed),
    caughtS: timeOf(view[caught]!),
    step: { lengthM: round(lengthM), frame: stepsM.indexOf(lengthM) },
  };
}

/** Undefined if the receiver did not catch it. */
async function firstThrow(netcode: Netcode, seed: number): Promise<Played | undefined> {
  let [frames, delayMs]: [FireView[][], number] = [[], 0];
  await simulate({
    ...{ game: "fire", netcode, seed, preset: PRESET, seating: "dedicated" },
    // Every build waits for this, so the trial stops once everyone has seen the first throw end.
    onMatch({ room }) {
      const stop = (): void => void scheduler.at(performance.now() + SEEN_MS, () => room.trials.finish(false));
      (room as unknown as FireRoom).authority.on("grab", ({ seat }) => seat !== THROWER && stop());
    },
    onTrial(record) {
      frames = record.frames as FireView[][];
      delayMs = nominalDelays(record.room.settings.links[0]!).upMs;
    },
  });
  const grab = touches(frames).find(({ seat, grab }) => grab && seat !== THROWER);
  const own = grab && frames[grab.seat - 1]!;
  if (!own || landedBefore(own, grab.index)) return undefined;
  const [thrown, caught] = ends(own, grab.seat);
  const watcher = frames.find((_, i) => i + 1 !== THROWER && i + 1 !== grab.seat)!;
  return {
    seen: asSeen(watcher, grab.seat),
    game: "fire",
    preset: PRESET,
    delayMs,
    flightS: round((own[caught]!.nowMs - own[thrown]!.nowMs) / 1000),
  };
}

/** Takes the first seed whose first throw is caught under both netcodes, however it then looks to the watcher. */
export async function recordThrow(): Promise<RecordedThrow> {
  for (let seed = 1; seed <= MOST_SEEDS; seed++) {
    const [reference, adaptive] = [await firstThrow("reference", seed), await firstThrow("adaptive", seed)];
    // The paper's netcode draws every flight at its true speed.
    if (reference && adaptive) return { ...reference, seen: { reference: reference.seen, adaptive: adaptive.seen } };
  }
  throw new Error(`With none of ${MOST_SEEDS} seeds did the bots catch their first throw under both netcodes.`);
}
