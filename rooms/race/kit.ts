import type { GameKit } from "../../api/bots.ts";
import { distance } from "../../api/schema.ts";
import type { RaceView } from "./client.ts";
import type { Race } from "./rules/race.ts";
import type { RaceRoom } from "./room.ts";
import { RaceBot, SKILLS } from "./bot.ts";

/**
 * How far each rival that was still racing was drawn from where it truly was, in each frame. Every scheme draws one's
 * own car for the frame's own time, since holding its input is the same as showing it late.
 */
export function rivalErrorsM(frames: RaceView[], race: Race): number[] {
  return frames.flatMap(({ seat: viewer, nowMs, cars }) =>
    cars.flatMap(({ seat, pose, retired, finishS }) => {
      const truth = seat !== viewer && !retired && finishS === undefined && race.positionAt(seat, nowMs);
      return truth ? distance(pose.position, truth) : [];
    }),
  );
}

const kit: GameKit<RaceView> = {
  skills: Object.keys(SKILLS),
  bot: (random, skill = "average") => new RaceBot(random, SKILLS[skill as keyof typeof SKILLS]),

  measure({ result, frames, room }) {
    const errorsM = rivalErrorsM(frames.flat(), (room as unknown as RaceRoom).race);
    return { ...result.fields, meanErrorM: errorsM.reduce((sum, errorM) => sum + errorM / errorsM.length, 0) };
  },
};

export default kit;
