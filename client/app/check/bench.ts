import { CylinderGeometry, Group, Mesh, SphereGeometry } from "three";
import { Swing } from "../../../netcode/flight/swing.ts";
import type { DeviceCheck } from "../../../schema/device.ts";
import { type Hand, HANDS } from "../../../schema/tracks.ts";
import { distance, length, type Vec3 } from "../../../schema/vector.ts";
import { ballistic } from "../../three/ballistics.ts";
import { PALETTE } from "../../three/kit/palette.ts";
import { place } from "../../three/kit/place.ts";
import { finish } from "../../three/kit/shapes.ts";
import type { PageHeadset } from "../xr/headset.ts";

const BALL_M = 0.05;
const ROD_M = 0.5;
/** A slower release is no throw. */
const THROWN_MPS = 1;

/** The things that a check puts in a person's hands, and what it sees those hands do. */
export class Bench extends Group {
  readonly travelledM = { left: 0, right: 0 };
  /** How long the ball has been in a hand. */
  heldMs = 0;
  thrown: { from: Vec3; velocity: Vec3; atMs: number } | undefined;
  /** What has been seen since the start. */
  readonly seen = { stick: false, menu: false };
  readonly #found = { gaps: 0, longestGapMs: 0 };
  #speeds: Pick<DeviceCheck, "throwMps" | "deviceThrowMps"> = {};
  readonly #profiles = new Set<string>();
  readonly #paint = finish("gloss", PALETTE.gold);
  readonly #ball = new Mesh(new SphereGeometry(BALL_M, 24, 16), this.#paint);
  readonly #rod = new CylinderGeometry(0.006, 0.012, ROD_M).rotateX(-Math.PI / 2).translate(0, 0, -ROD_M / 2);
  readonly #rods = { left: new Mesh(this.#rod, this.#paint), right: new Mesh(this.#rod, this.#paint) };
  readonly #last: Partial<Record<Hand, { position?: Vec3; gapFromMs?: number }>> = {};
  #hold: { hand: Hand; swing: Swing; fromMs: number } | undefined;

  constructor(readonly headset: PageHeadset) {
    super();
    this.add(this.#ball, this.#rods.left, this.#rods.right);
    for (const prop of this.children) prop.visible = false;
  }

  get findings(): Partial<DeviceCheck> {
    return { profiles: [...this.#profiles], ...this.#found, ...this.#speeds };
  }

  /** Call it in each frame of a session. `prop` is what the hands are given. */
  step(nowMs: number, prop: "ball" | "rods" | undefined): void {
    const { headset } = this;
    const input = headset.input();
    for (const hand of HANDS) {
      const { pose, lost, untracked } = input[hand];
      const { source, stick, menu } = headset.hands[hand];
      const last = (this.#last[hand] ??= {});
      const position = lost || untracked ? undefined : pose.position;
      if (position && last.position && !input.jumped) this.travelledM[hand] += distance(position, last.position);
      if (position && last.gapFromMs !== undefined) {
        this.#found.gaps++;
        this.#found.longestGapMs = Math.max(this.#found.longestGapMs, nowMs - last.gapFromMs);
      }
      Object.assign(last, { position, gapFromMs: untracked ? (last.gapFromMs ?? nowMs) : undefined });
      if (source?.profiles[0]) this.#profiles.add(source.profiles[0]);
      this.seen.stick ||= stick.y > 0.6;
      this.seen.menu ||= menu;
      place(this.#rods[hand], pose);
      this.#rods[hand].visible = prop === "rods" && !lost;
    }

    const taker = HANDS.find(
      (hand) => input[hand].grip && !(headset.hands[hand].bare && headset.panel?.isPointedAtBy(hand)),
    );
    if (prop === "ball" && taker) this.#hold ??= { hand: taker, swing: new Swing(), fromMs: nowMs };
    this.heldMs = nowMs - (this.#hold?.fromMs ?? nowMs);
    if (this.#hold) {
      const { hand, swing } = this.#hold;
      const { pose, grip, lost, untracked, velocity: given } = input[hand];
      swing.add(nowMs, pose);
      place(this.#ball, pose);
      const velocity = given ?? swing.velocity();
      if (!grip) this.#hold = undefined;
      if (!grip && !lost && length(velocity) >= THROWN_MPS) {
        this.thrown = { from: pose.position, velocity, atMs: nowMs };
        const deviceThrowMps = headset.hands[hand].tracker.measured ? length(velocity) : undefined;
        this.#speeds = { throwMps: length(untracked ? velocity : swing.velocity()), deviceThrowMps };
      }
    }
    const { thrown } = this;
    const flying = thrown && ballistic(thrown.from, thrown.velocity, (nowMs - thrown.atMs) / 1000);
    if (flying && !this.#hold) this.#ball.position.copy(flying);
    this.#ball.visible = this.#hold !== undefined || (flying !== undefined && flying.y > BALL_M);
  }
}
