import { Swing } from "../../../netcode/flight/swing.ts";
import { Joint } from "../../../netcode/joint/joint.ts";
import { type Pose, still } from "../../../schema/pose.ts";
import type { Hand } from "../../../schema/tracks.ts";
import { distance } from "../../../schema/vector.ts";
import type { HandInput } from "../view.ts";
import type { Acts } from "./acts.ts";
import type { SeenBody } from "./body.ts";
import { socketFor } from "./sockets.ts";

/** A hand that closes this long before the body arrives still catches it. */
const GRACE_MS = 60;
/** A jointed body slips from a hand that has gone this far from where it held it. */
const STRAIN_M = 0.75;

const strained = ({ state, current }: SeenBody, grip: Pose): boolean =>
  (Joint.of(state)?.strainM(grip, current.motion) ?? 0) > STRAIN_M;

/** One hand: closing it near a body grabs, and opening it throws. */
export class Grip {
  /** When the hand closed, or undefined while it is open. It is `-Infinity` once this closing has grabbed something. */
  #closedMs: number | undefined;
  #swing = new Swing();

  constructor(
    readonly hand: Hand,
    readonly acts: Acts,
  ) {}

  /** Room time has gone back, so the times of the hand's past would lie in the future. */
  rewind(): void {
    if (this.#closedMs !== undefined) this.#closedMs = -Infinity;
    this.#swing = new Swing();
  }

  update({ pose, grip, lost, velocity }: HandInput, bodies: readonly SeenBody[]): void {
    const { nowMs, stepMs } = this.acts.session;
    const closed = grip === true && !lost;
    const wasClosed = this.#closedMs !== undefined;
    this.#closedMs = closed ? (this.#closedMs ?? nowMs) : undefined;
    const reaching = this.#closedMs !== undefined && nowMs - this.#closedMs <= GRACE_MS;
    let nearest: { body: SeenBody; gapM: number } | undefined;
    for (const body of bodies) {
      if (body.owned && body.current.mode === "held" && body.current.hand === this.hand) {
        this.#swing.add(nowMs, body.pose, this.acts.session.jumpOf(this.hand));
        const swung = (): ReturnType<Swing["motion"]> => this.#swing.motion();
        // Lost input is a drop: the hand's last recorded motion says nothing of what the player meant.
        // So is finding a body in a hand that is already open, as after a reconnect that lost the release.
        const thrown = wasClosed && !lost && stepMs !== Infinity;
        if (!closed) {
          const socket = socketFor(body, bodies);
          this.acts.release(body, thrown ? { ...swung(), ...(velocity && { velocity }) } : still(body.pose));
          if (socket !== undefined) this.acts.insert(body, socket);
        } else if (strained(body, pose)) this.acts.release(body, still(body.pose));
        else if (body.current.streamed) this.acts.stream(body, swung());
        return;
      }
      const gapM = reaching && !body.locked ? distance(pose.position, body.pose.position) : Infinity;
      if (gapM <= body.state.reachM && gapM < (nearest?.gapM ?? Infinity)) nearest = { body, gapM };
    }
    if (!nearest) return;
    this.acts.grab(nearest.body, this.hand, pose);
    this.#closedMs = -Infinity;
    this.#swing = new Swing();
    this.#swing.add(nowMs, nearest.body.pose);
  }
}
