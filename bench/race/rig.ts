import type { RaceClient, RaceView } from "../../rooms/race/client.ts";
import type { Input } from "../../client/net/view.ts";
import { scheduler } from "../../core/scheduler.ts";
import { IDLE } from "../../rooms/race/rules/car.ts";
import type { Scheme } from "../../netcode/policies/index.ts";
import type { GameRoom } from "../../gamekit/room/room.ts";
import type { Condition } from "../../gamekit/room/settings.ts";
import { RaceRoom } from "../../rooms/race/room.ts";
import { ORIGIN } from "../../schema/pose.ts";
import type { Controls } from "../../rooms/race/state.ts";
import { FRAME_MS } from "../../gamekit/bots/bot.ts";
import { loadKit } from "../../loadtest/games/index.ts";
import { openMatch } from "../../loadtest/simulate/match.ts";
import { VirtualTime } from "../../loadtest/virtual/time.ts";

/** Long enough for every link to be measured. */
const LOBBY_MS = 3000;

/** What a seat's driver does in a frame, given the last frame on their screen. */
export type Script = (seat: number, view: RaceView, client: RaceClient) => Controls;

/** A scheme under the netcode that it is meant for: only the static delay is told the links. */
export const under = (scheme: Scheme): Condition => ({
  netcode: scheme === "static-delay" ? "reference" : "adaptive",
  scheme,
});

const stickInput = ({ steer, throttle }: Controls): Input => ({
  head: ORIGIN,
  left: { pose: ORIGIN, stick: { x: steer, y: throttle } },
  right: { pose: ORIGIN },
});

/** The paper's set-up: the screens stand side by side, and one hand works all the keyboards. It runs in virtual time. */
export class Rig {
  script: Script = () => IDLE;
  /** For each instant so far, what every screen showed, by seat from 0. */
  readonly frames: RaceView[][] = [];

  private constructor(
    readonly time: VirtualTime,
    readonly room: RaceRoom,
    readonly clients: RaceClient[],
  ) {
    let views = clients.map((client) => client.frame(performance.now()));
    scheduler.every(FRAME_MS, () => {
      views = clients.map((client, i) =>
        client.frame(performance.now(), stickInput(this.script(i + 1, views[i]!, client))),
      );
      this.frames.push(views);
    });
  }

  /** Calls `use` as the countdown begins, and ends virtual time after it. */
  static async run<T>(condition: Condition, use: (rig: Rig) => Promise<T>): Promise<T> {
    const kit = await loadKit("race");
    const time = await VirtualTime.start({ race: RaceRoom });
    try {
      const { room, clients } = await openMatch(time, "race", kit, { seed: 1, ...condition });
      const rig = new Rig(time, room as GameRoom as RaceRoom, clients as RaceClient[]);
      await time.advance(LOBBY_MS);
      room.trials.start();
      return await use(rig);
    } finally {
      await time.stop();
    }
  }

  get screens(): RaceView[] {
    return this.frames.at(-1)!;
  }

  /** Follows a script for a time, and returns the frames of that time. */
  async drive(forMs: number, script: Script): Promise<RaceView[][]> {
    const first = this.frames.length;
    this.script = script;
    await this.time.advance(forMs);
    return this.frames.slice(first);
  }

  /** Follows a script until the server starts the race. */
  countDown(script = this.script): Promise<RaceView[][]> {
    return this.drive(this.room.state.startAtMs - this.room.motion.nowMs, script);
  }

  /** Follows a script until every screen that is still connected shows the results. */
  async finish(script = this.script): Promise<void> {
    this.script = script;
    const over = (view: RaceView, i: number): boolean =>
      view.phase === "results" || !this.clients[i]!.session.room.connection.isOpen;
    await this.time.until(() => !this.room.trials.running && this.screens.every(over), 700_000);
  }
}
