// The cars follow from the controls alone, so one race can be driven again under any scheme, on the very same laps.
import { isDeepStrictEqual } from "node:util";
import { IDLE, STEP_MS, stepAt, stepCar } from "../../rooms/race/rules/car.ts";
import { ControlLog } from "../../rooms/race/rules/controls.ts";
import { raceFields } from "../../rooms/race/rules/fields.ts";
import type { Condition } from "../../gamekit/room/settings.ts";
import type { TrialFields } from "../../gamekit/room/trials.ts";
import { Random } from "../../core/random.ts";
import { type Controls, controlsTrack } from "../../rooms/race/state.ts";
import { roundTime } from "../../schema/stream.ts";
import type { RaceView } from "../../rooms/race/client.ts";
import { Driver } from "../../rooms/race/driver/driver.ts";
import type { Skill } from "../../rooms/race/driver/skills.ts";
import { errorsM } from "../../rooms/race/kit.ts";
import { Race } from "../../rooms/race/rules/race.ts";
import { Rig } from "./rig.ts";

export interface Tape {
  /** By seat from 0, and by step from the start. */
  controls: Controls[][];
  fields: TrialFields;
}

/** Has bots drive a race, and keeps their controls as the server got them. */
export function record(condition: Condition, skill?: Skill): Promise<Tape> {
  return Rig.run(condition, async (rig) => {
    const { race, motion, settings } = rig.room;
    const seats = race.entrants.map(({ seat }) => ({
      driver: new Driver(new Random(settings.seed).fork(seat), skill),
      log: new ControlLog(),
      tape: [] as Controls[],
    }));
    motion.events.on("sample", ({ seat }, { track, timeMs, values }) => {
      if (track !== controlsTrack.id) return;
      const { log, tape } = seats[seat - 1]!;
      log.receive(timeMs, controlsTrack.unpack(values));
      while (race.startStep + tape.length <= log.lastStep) tape.push(log.at(race.startStep + tape.length));
    });
    await rig.finish((seat, view) => seats[seat - 1]!.driver.drive(view));
    return { controls: seats.map(({ tape }) => tape), fields: raceFields(race) };
  });
}

/** What the screens drew of one race, against what truly happened. */
export interface Drawn {
  /** The error of one's own car, and of each rival, in each frame. */
  ownM: number[];
  rivalsM: number[];
  /** How often a driver's own car was drawn pushed aside, although nothing had touched it. */
  falseBumps: number;
  /** The time driven, added up over the drivers. */
  drivenS: number;
  /** How long the drivers' input was held. */
  holdMs: number;
}

/** One's own car is drawn well within this of its place, unless something pushes it. */
const BUMP_M = 0.02;
/** A true touch may still account for an error this much later, at delays of up to 500 ms. */
const AFTERMATH_MS = 1000;

/** By seat, from 0: the room times at which another car touched it. */
function touchesMs({ controls }: Tape, { laps, startStep, step: lastStep }: Race): number[][] {
  const race = new Race(controls.length, laps, startStep);
  const controlsOf = (seat: number, step: number): Controls => controls[seat - 1]![step - startStep] ?? IDLE;
  const times = controls.map((): number[] => []);
  while (race.step < lastStep) {
    const alone = race.entrants.map(({ seat, car }) => stepCar(car, controlsOf(seat, race.step + 1)));
    race.advance(controlsOf);
    for (const [i, { car }] of race.entrants.entries())
      if (car.x !== alone[i]!.x || car.z !== alone[i]!.z) times[i]!.push(race.step * STEP_MS);
  }
  return times;
}

function falseBumps(frames: RaceView[], race: Race, touchesMs: number[]): number {
  const off = frames.map((view) => errorsM("own", [view], race)[0]! > BUMP_M);
  const begun = frames.filter((_, n) => off[n] && !off[n - 1]);
  return begun.filter(({ nowMs }) => !touchesMs.some((atMs) => atMs <= nowMs + STEP_MS && atMs > nowMs - AFTERMATH_MS))
    .length;
}

/** Gives each control as early as the scheme holds it, and fails if that does not give the tape's own laps. */
export function replay(tape: Tape, condition: Condition): Promise<Drawn> {
  return Rig.run(condition, async (rig) => {
    const { race } = rig.room;
    await rig.finish((seat, _, { session }) => {
      const step = stepAt(roundTime(session.clock.roomMs(performance.now())) + session.holdMs);
      return tape.controls[seat - 1]![step - race.startStep] ?? IDLE;
    });
    const playing = rig.frames.flat().filter(({ phase }) => phase === "playing");
    if (!isDeepStrictEqual(raceFields(race), tape.fields))
      throw new Error(`Under ${JSON.stringify(condition)} the laps were not the same.`);
    const bumps = touchesMs(tape, race).map((times, i) =>
      falseBumps(
        playing.filter(({ seat }) => seat === i + 1),
        race,
        times,
      ),
    );
    return {
      ownM: errorsM("own", playing, race),
      rivalsM: errorsM("rivals", playing, race),
      falseBumps: bumps.reduce((sum, count) => sum + count),
      drivenS: race.entrants.reduce((sum, { progress }) => sum + progress.passedAtS, 0),
      holdMs: playing.at(-1)!.holdMs,
    };
  });
}
