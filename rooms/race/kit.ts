import type { GameKit } from "../../api/bots.ts";
import { distance } from "../../api/schema.ts";
import type { RaceView } from "./client.ts";
import type { Race } from "./rules/race.ts";
import type { RaceRoom } from "./room.ts";
import { RaceBot } from "./bot.ts";
import { SKILLS } from "./driver/skills.ts";

/**
 * How far one's own car, or each rival, was drawn from where it truly was, in each frame in which it was still racing.
 * Every scheme draws one's own car for the frame's own time, since holding its input is the same as showing it late.
 */
export function errorsM(whose: "own" | "rivals", frames: RaceView[], race: Race): number[] {
  return frames.flatMap(({ seat: viewer, nowMs, cars }) =>
    cars.flatMap(({ seat, pose, retired, finishS }) => {
      const counts = (seat === viewer) === (whose === "own") && !retired && finishS === undefined;
      const truth = counts && race.positionAt(seat, nowMs);
      return truth ? distance(pose.position, truth) : [];
    }),
  );
}

const kit: GameKit<RaceView> = {
  skills: Object.keys(SKILLS),
  bot: (random, skill = "average") => new RaceBot(random, SKILLS[skill as keyof typeof SKILLS]),

  measure({ result, frames, room }) {
    const of = (whose: "own" | "rivals"): number[] => errorsM(whose, frames.flat(), (room as unknown as RaceRoom).race);
    return {
      ...result.fields,
      meanErrorM: of("rivals").reduce((sum, errorM, _, all) => sum + errorM / all.length, 0),
      worstOwnErrorM: of("own").reduce((worst, errorM) => Math.max(worst, errorM), 0),
    };
  },
};

export default kit;
