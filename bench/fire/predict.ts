// The second baseline: the paper's netcode, with the extinguisher smoothed by the SDK's own `Predict`.
import { schema, t } from "@colyseus/schema";
import { Predict } from "@colyseus/sdk";
import { SeenBody } from "../../client/net/bodies/body.ts";
import type { Session } from "../../client/net/session.ts";
import { EXTINGUISHER } from "../../rooms/fire/rules/layout.ts";
import { FireRoom } from "../../rooms/fire/room.ts";
import { SocketState } from "../../schema/socket.ts";
import { bodyTrack } from "../../schema/tracks.ts";
import { vec } from "../../schema/vector.ts";
import type { Match } from "../../loadtest/simulate/match.ts";

export type SmoothingOptions = {
  mode: "lerp" | "extrapolate" | "damped";
  delay?: number;
  smoothMs?: number;
  tickInterval?: number;
  /** Interpolate by the server's stamps, which a room sends once it has called `defineInput`. */
  serverTime?: boolean;
};

const COPY = "copy";
const predictors = new WeakMap<Session, Predict<unknown>>();

/** Has every body that a client does not own be drawn, and grabbed, where `Predict` puts it. It changes the process. */
export function drawWithPredict({ serverTime }: SmoothingOptions): void {
  const { onCreate } = FireRoom.prototype;
  if (serverTime) {
    FireRoom.prototype.onCreate = function (this: FireRoom, options): Promise<void> {
      this["defineInput"](schema({ unused: t.uint8() }, "NoInput"));
      return onCreate.call(this, options);
    };
  }
  const { draw } = SeenBody.prototype;
  SeenBody.prototype.draw = function (this: SeenBody): void {
    draw.call(this);
    const [predict, copy] = [predictors.get(this.session), this.session.shared.sockets.get(COPY)];
    if (!predict || !copy || this.owned || this.current.mode === "rest") return;
    predict.tick(performance.now());
    const value = (field: "x" | "y" | "z"): number => predict.value(copy, field);
    this.pose = { position: vec(value("x"), value("y"), value("z")), rotation: this.pose.rotation };
  };
}

/** `Predict` reads plain schema fields, so the streamed position is copied into those of a socket that nothing fits. */
export function attachPredict({ room, clients }: Match, options: SmoothingOptions): void {
  const { intake } = room.motion;
  const accept = intake.acceptBodySample!;
  const state = room.state.shared.bodies.get(EXTINGUISHER.id)!;
  let position = vec(state.x, state.y, state.z);
  intake.acceptBodySample = (player, sample) => {
    const accepted = accept(player, sample);
    if (accepted) position = bodyTrack.unpack(sample.values).pose.position;
    return accepted;
  };
  const copy = new SocketState({ ...position });
  copy.accepts.push("nothing");
  room.state.shared.sockets.set(COPY, copy);
  room.onBeforePatch = () => {
    if (state.mode === "rest") position = vec(state.x, state.y, state.z);
    Object.assign(copy, position);
  };
  for (const { session } of clients) {
    const predict = Predict.get(session.room, options);
    const stop = session.on("patch", () => {
      const heard = session.shared.sockets.get(COPY);
      if (!heard) return;
      stop();
      predict.attach(heard, { ...options, fields: ["x", "y", "z"] });
      predictors.set(session, predict);
    });
  }
}
