import type { GameKit } from "../../api/bots.ts";
import { loadRapier } from "../../api/server.ts";
import type { RingView } from "./client.ts";
import { ForceLog } from "./rules/forces.ts";
import { RingBot } from "./bot.ts";

// The room needs it, and could not load it in virtual time.
await loadRapier();

const kit: GameKit<RingView> = {
  skills: ["usual", "unshaken"],
  bot: (random, skill) => new RingBot(random, skill !== "unshaken"),

  measure({ frames, result }) {
    // Pairs that never got the ring off the pole are measured over their whole attempt.
    const timed = frames.flat().some(({ carryS }) => carryS !== undefined);
    const logs = frames.map((own) => {
      const log = new ForceLog();
      for (const { nowMs, force, carryS } of own) if (carryS !== undefined || !timed) log.add(nowMs, force);
      return log;
    });
    return { drops: result.fields.drops ?? 0, forceJumpN: ForceLog.jumpN(logs) };
  },
};

export default kit;
