// A user's own game, which a load test is given by its path: two players stand up, and say so.
import { z } from "zod";
import { GameClient } from "../../client/net/index.ts";
import { defineGame, GameRoom } from "../../index.ts";
import { GameState } from "../../schema/index.ts";
import { IDENTITY } from "../../schema/pose.ts";
import { vec } from "../../schema/vector.ts";

class StandRoom extends GameRoom {
  standing = new Set();

  constructor() {
    const netcodes = { adaptive: { scheme: "playout" }, reference: { scheme: "skipping" } };
    const seats = { min: 2, max: 2, usual: 2 };
    super({ name: "stand", seats, netcodes, rules: z.strictObject({}), limitS: 60, countdownS: 0.5 }, new GameState());
  }
  setUpRoom() {
    this.motion.onMessage("up", z.undefined(), (client) => {
      if (this.standing.add(client.sessionId).size === 2) this.trials.finish(true);
    });
  }
  setUpTrial() {
    this.standing.clear();
  }
  trialFields() {
    return {};
  }
}

class StandClient extends GameClient {
  told = 0;
  play(_input, view) {
    if (view.elapsedS > 0.5 && this.told < view.trial) {
      this.told = view.trial;
      this.session.outbox.send("up", undefined);
    }
    return view;
  }
}

const at = (y) => ({ position: vec(0, y, 0), rotation: IDENTITY });
const act = ({ elapsedS }) => ({ head: at(elapsedS > 0 ? 1.7 : 1), left: { pose: at(1) }, right: { pose: at(1) } });

export default defineGame({
  name: "stand",
  title: "Stand",
  sentence: "Stand up together.",
  room: StandRoom,
  client: async () => ({ default: async () => (session) => new StandClient(session) }),
  bot: async () => ({ default: { bot: () => ({ act }), measure: () => ({}) } }),
});
