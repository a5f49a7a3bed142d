// The cars follow from the controls alone, so one race can be driven again under any scheme, on the very same laps.
import { IDLE, stepAt } from "../../rooms/race/rules/car.ts";
import { ControlLog } from "../../rooms/race/rules/controls.ts";
import { raceFields } from "../../rooms/race/rules/fields.ts";
import type { Condition } from "../../gamekit/room/settings.ts";
import type { TrialFields } from "../../gamekit/room/trials.ts";
import { Random } from "../../core/random.ts";
import { type Controls, controlsTrack } from "../../rooms/race/state.ts";
import { roundTime } from "../../schema/stream.ts";
import { RaceBot } from "../../rooms/race/bot.ts";
import { rivalErrorsM } from "../../rooms/race/kit.ts";
import { Rig } from "./rig.ts";

export interface Tape {
  /** By seat from 0, and by step from the start. */
  controls: Controls[][];
  fields: TrialFields;
}

/** Has bots drive a race, and keeps their controls as the server got them. */
export function record(condition: Condition): Promise<Tape> {
  return Rig.run(condition, async (rig) => {
    const { race, motion, settings } = rig.room;
    const seats = race.entrants.map(({ seat }) => ({
      bot: new RaceBot(new Random(settings.seed).fork(seat)),
      log: new ControlLog(),
      tape: [] as Controls[],
    }));
    motion.events.on("sample", ({ seat }, { track, timeMs, values }) => {
      if (track !== controlsTrack.id) return;
      const { log, tape } = seats[seat - 1]!;
      log.receive(timeMs, controlsTrack.unpack(values));
      while (race.startStep + tape.length <= log.lastStep) tape.push(log.at(race.startStep + tape.length));
    });
    await rig.finish((seat, view) => {
      const { left, right } = seats[seat - 1]!.bot.act(view);
      return { steer: left.stick!.x, throttle: right.stick!.y };
    });
    return { controls: seats.map(({ tape }) => tape), fields: raceFields(race) };
  });
}

/** Gives each control as early as the scheme holds it. Returns the error of each rival in each frame. */
export function replay({ controls }: Tape, condition: Condition): Promise<{ errorsM: number[]; fields: TrialFields }> {
  return Rig.run(condition, async (rig) => {
    const { race } = rig.room;
    await rig.finish((seat, _, { session }) => {
      const step = stepAt(roundTime(session.clock.roomMs(performance.now())) + session.holdMs);
      return controls[seat - 1]![step - race.startStep] ?? IDLE;
    });
    const playing = rig.frames.flat().filter(({ phase }) => phase === "playing");
    return { errorsM: rivalErrorsM(playing, race), fields: raceFields(race) };
  });
}
