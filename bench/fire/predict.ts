// The second baseline: the paper's netcode, with the extinguisher smoothed by the SDK's own `Predict`.
import { schema, t } from "@colyseus/schema";
import { Predict } from "@colyseus/sdk";
import { SeenBody } from "../../client/net/bodies/body.ts";
import type { Session } from "../../client/net/session.ts";
import { EXTINGUISHER } from "../../rooms/fire/rules/layout.ts";
import { FireRoom } from "../../rooms/fire/room.ts";
import type { BodyState } from "../../schema/shared.ts";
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
    const predict = predictors.get(this.session);
    if (!predict || this.owned || this.current.mode === "rest") return;
    predict.tick(performance.now());
    const value = (field: "wx" | "wy" | "wz"): number => predict.value(this.state, field);
    this.pose = { position: vec(value("wx"), value("wy"), value("wz")), rotation: this.pose.rotation };
  };
}

/** `Predict` reads plain schema fields, so the streamed position is copied into three that `reference` leaves unread. */
export function attachPredict({ room, clients }: Match, options: SmoothingOptions): void {
  const body = (shared: { bodies: Map<string, BodyState> }): BodyState => shared.bodies.get(EXTINGUISHER.id)!;
  const { intake } = room.motion;
  const accept = intake.acceptBodySample!;
  const state = body(room.state.shared);
  let position = vec(state.x, state.y, state.z);
  intake.acceptBodySample = (player, sample) => {
    const accepted = accept(player, sample);
    if (accepted) position = bodyTrack.unpack(sample.values).pose.position;
    return accepted;
  };
  room.onBeforePatch = () => {
    if (state.mode === "rest") position = vec(state.x, state.y, state.z);
    Object.assign(state, { wx: position.x, wy: position.y, wz: position.z });
  };
  for (const { session } of clients) {
    const predict = Predict.get(session.room, options);
    predict.attach(body(session.shared), { ...options, fields: ["wx", "wy", "wz"] });
    predictors.set(session, predict);
  }
}
