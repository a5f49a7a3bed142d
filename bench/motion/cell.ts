// Plays every recording to a watcher, with one contender, and compares what is drawn with what is true.
import { mean, quantile, rootMeanSquare } from "simple-statistics";
import { turnBetween } from "../../schema/pose.ts";
import { HANDS } from "../../schema/tracks.ts";
import { add, distance, length, scale } from "../../schema/vector.ts";
import { type Contender, contenders, type Link } from "./contenders.ts";
import { type Figure, readRecordings, type Recording, STOP, suddenStop } from "./recordings.ts";

export interface Job {
  contender: keyof typeof contenders;
  links: Link[];
  playMs: number;
}

/** Of both hands. */
export interface Errors {
  meanCm: number;
  p95Cm: number;
  turnDeg: number;
  /** The RMS second difference of the drawn position, over that of the true one. */
  roughness: number;
}

export interface Cell {
  recordings: Record<string, Errors>;
  /** The mean, over the stops, of the furthest that the hand was drawn past its stop. */
  overshootCm: number;
}

const SENDER_HZ = 90;
const WATCHER_HZ = 72;
/** Clocks and buffers settle in this time, which is not measured. */
const WARM_UP_MS = 6000;

interface Frame {
  drawn: Figure;
  truth: Figure;
}

/** Calls `frame` with evenly spaced times, as a display does, although timers keep only whole milliseconds. */
function display(hz: number, frame: (frameMs: number) => void): () => void {
  let frameMs = performance.now();
  const next = (): NodeJS.Timeout =>
    setTimeout(
      () => {
        frame(frameMs);
        timer = next();
      },
      Math.ceil((frameMs += 1000 / hz) - performance.now()),
    );
  let timer = next();
  return () => clearTimeout(timer);
}

function errorsOf(passes: Frame[][]): Errors {
  const each = (measure: (frames: Frame[], i: number, hand: "left" | "right") => number): number[] =>
    passes.flatMap((frames) => frames.slice(2).flatMap((_, i) => HANDS.map((hand) => measure(frames, i + 2, hand))));
  const bend = (which: keyof Frame): number =>
    rootMeanSquare(
      each((frames, i, hand) => {
        const [a, b, c] = frames.slice(i - 2, i + 1).map((frame) => frame[which][hand].position);
        return distance(add(a!, c!), scale(b!, 2));
      }),
    );
  const gapsM = each((frames, i, hand) => distance(frames[i]!.drawn[hand].position, frames[i]!.truth[hand].position));
  const turns = each((frames, i, hand) =>
    length(turnBetween(frames[i]!.drawn[hand].rotation, frames[i]!.truth[hand].rotation)),
  );
  return {
    meanCm: 100 * mean(gapsM),
    p95Cm: 100 * quantile(gapsM, 0.95),
    turnDeg: (180 / Math.PI) * mean(turns),
    roughness: bend("drawn") / bend("truth"),
  };
}

async function play(contender: Contender, recordings: Recording[], link: Link, playMs: number): Promise<Cell> {
  const time = await contender.start();
  const open = async () => {
    const room = await time.client().create("pair", { link });
    const other = await time.client().joinById(room.roomId, { link });
    return { send: await contender.sender(room), watch: await contender.watcher(other) };
  };
  const played = [suddenStop, ...recordings];
  const pairs = [];
  for (const recording of played) pairs.push({ recording, ...(await time.wait(open())), passes: [] as Frame[][] });
  const stops = [];
  for (const { recording, send, watch, passes } of pairs) {
    const startMs = time.nowMs + WARM_UP_MS;
    // A recording goes back and forth, so that it never jumps. Only the passes forwards are measured.
    const passAt = (frameMs: number): number => Math.floor((frameMs - startMs) / recording.durationMs);
    const truthAt = (frameMs: number): Figure => {
      const intoMs = Math.max(0, frameMs - startMs - passAt(frameMs) * recording.durationMs);
      return recording.at(passAt(frameMs) % 2 === 0 ? intoMs : recording.durationMs - intoMs);
    };
    stops.push(
      display(SENDER_HZ, (frameMs) => send(frameMs, truthAt(frameMs))),
      display(WATCHER_HZ, (frameMs) => {
        const [truth, pass] = [truthAt(frameMs), passAt(frameMs)];
        const drawn = watch(frameMs, truth);
        if (drawn && pass >= 0 && pass % 2 === 0) (passes[pass / 2] ??= []).push({ drawn, truth });
      }),
    );
    // The pairs' frames fall at different moments of the server's tick.
    await time.advance(3);
  }
  await time.advance(WARM_UP_MS + playMs);
  for (const stop of stops) stop();
  await time.stop();
  const [stopped, ...people] = pairs;
  const pastM = (frames: Frame[]): number =>
    Math.max(0, ...frames.map(({ drawn }) => drawn.right.position.x - STOP.atM));
  return {
    recordings: Object.fromEntries(people.map(({ recording, passes }) => [recording.name, errorsOf(passes)])),
    overshootCm: 100 * mean(stopped!.passes.slice(0, -1).map(pastM)),
  };
}

export default async function run({ contender, links, playMs }: Job): Promise<Cell[]> {
  const [loaded, recordings] = [await contenders[contender](), readRecordings()];
  const cells: Cell[] = [];
  for (const link of links) cells.push(await play(loaded, recordings, link, playMs));
  return cells;
}
