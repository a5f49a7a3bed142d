import { Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { Ticker } from "../../plugins/motion/ticker.ts";
import { MESSAGE } from "../../schema/messages.ts";

const EmptyState = schema({ tick: t.uint32() }, "EmptyState");

/** The floor's work, done by Colyseus: it ignores every frame, and patches one number at each of our rooms' ticks. */
export class EmptyRoom extends Room {
  override state = new EmptyState();
  override patchRate = 1000;
  readonly ticker: Ticker = new Ticker(1000 / 30, (tick) => {
    this.ticker.stir();
    this.state.tick = tick;
    this.broadcastPatch();
  });

  override onCreate(): void {
    this.onMessageBytes(MESSAGE.samples, () => {});
    this.ticker.start();
  }

  override onDispose(): void {
    this.ticker.stop();
  }
}
