import config, { listen } from "@colyseus/tools";
import { defineRoom } from "colyseus";
import { fillSeat, lagroomPage, lagroomRooms, RaceRoom } from "colyseus-lagroom";
import * as own from "./own.js";

class Sprint extends RaceRoom {
  static override onAuth = own.checkToken;

  override async onCreate(options: Record<string, unknown>): Promise<void> {
    await super.onCreate(options);
    this.trials.events.on("result", ({ completionS }) => console.log(`A sprint took ${completionS} s.`));
  }
}

const server = await listen(
  config({
    displayLogs: false,
    rooms: {
      ...own.rooms,
      ...lagroomRooms({ games: ["fire", "ring"] }),
      sprint: defineRoom(Sprint, { fillSeat, rules: { laps: 1 } }),
    },
    initializeExpress: (app) => {
      own.routes(app);
      app.use("/games/vr", lagroomPage());
    },
  }),
  0,
);
own.announce(server);
