// A ring room with two scripted styluses.
import { scheduler } from "../../core/scheduler.ts";
import { sideOf, START } from "../../rooms/ring/rules/layout.ts";
import { RIM } from "../../rooms/ring/rules/rim.ts";
import { handWithTip } from "../../gamekit/stylus.ts";
import { RingRoom } from "../../index.ts";
import { loadKit, openMatch, VirtualTime } from "../../loadtest/index.ts";
import { IDENTITY, ORIGIN } from "../../schema/pose.ts";
import { add, addScaled, lerp, vec, ZERO } from "../../schema/vector.ts";

export const kit = await loadKit("ring");

class Stylus {
  view;
  frames = [];
  hidden = false;
  lost = false;

  constructor(
    readonly client,
    public tip,
  ) {
    const stop = scheduler.every(1000 / 72, (localMs) => {
      if (this.hidden) return;
      const right = { pose: handWithTip(this.tip, IDENTITY), lost: this.lost };
      this.view = client.frame(localMs, { head: ORIGIN, left: { pose: ORIGIN }, right });
      this.frames.push({ ...this.view, tip: this.tip });
    });
    client.session.room.onLeave(stop);
  }
}

export class Pair {
  time;
  room;
  styluses: Stylus[] = [];
  events = [];

  async open(condition) {
    const match = await openMatch(this.time, "ring", kit, { seed: 1, ...condition });
    this.room = match.room;
    this.styluses = match.clients.map((client, i) => new Stylus(client, beside(START, i + 1, 0.02)));
    for (const name of ["lift", "drop", "wait", "resume"])
      this.room.authority.carried.on(name, (event) => this.events.push({ ...event, heardMs: this.time.nowMs }));
    await this.time.advance(2500);
    for (const client of match.clients) client.ready();
    await this.time.until(() => this.room.state.phase === "playing");
    await this.time.advance(500);
  }

  /** The server's account. */
  get ring() {
    return this.room.authority.carried.read("ring");
  }

  get heightM() {
    return this.ring.pose.position.y - START.y;
  }

  get story() {
    return this.events.map(({ type, cause }) => cause ?? type);
  }

  /** Moves the tips evenly to their goals. */
  async moveTo(goals, overMs) {
    const [from, startMs] = [this.styluses.map(({ tip }) => tip), this.time.nowMs];
    const place = (k) => this.styluses.forEach((stylus, i) => (stylus.tip = lerp(from[i], goals[i], k)));
    const stop = scheduler.every(4, (nowMs) => place(Math.min(1, (nowMs - startMs) / overMs)));
    await this.time.advance(overMs);
    stop();
    place(1);
  }

  move(first, second, overMs) {
    return this.moveTo([add(this.styluses[0].tip, first), add(this.styluses[1].tip, second)], overMs);
  }

  both(by, overMs) {
    return this.move(by, by, overMs);
  }

  only(seat, by, overMs) {
    return seat === 1 ? this.move(by, ZERO, overMs) : this.move(ZERO, by, overMs);
  }

  /** Presses on the ring where it lies, and waits until both have been told. */
  async press(depthM = 0.035) {
    const { position } = this.ring.pose;
    await this.moveTo([beside(position, 1, 0.02), beside(position, 2, 0.02)], 300);
    await this.moveTo([beside(position, 1, -depthM), beside(position, 2, -depthM)], 500);
    await this.time.advance(1200);
  }

  /** Takes the ring to above the middle of the table. */
  async aloft() {
    await this.press();
    await this.both(vec(0, 0.33, 0), 1500);
    await this.both(vec(0.35, 0, 0), 1500);
    await this.time.advance(1000);
  }

  link(seat, link) {
    this.room.impairment.set(this.styluses[seat - 1].client.session.room.sessionId, link);
  }
}

export const beside = (centre, seat, gapM) => addScaled(centre, sideOf(seat), RIM.radiusM + gapM);

/** Gives each test of a `describe` a fresh pair. */
export function usePair() {
  const pair = new Pair();
  beforeEach(async () => Object.assign(pair, new Pair(), { time: await VirtualTime.start({ ring: RingRoom }) }));
  afterEach(() => pair.time.stop());
  return pair;
}
