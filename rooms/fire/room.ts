import { z } from "zod";
import { avatarTrack, type Random, vec, Vec3 } from "../../api/schema.ts";
import {
  AuthorityPlugin,
  type GameRoomConfig,
  GameRoom,
  type Player,
  REFERENCE,
  refuse,
  type TrialFields,
} from "../../api/server.ts";
import { CIRCLE_RADIUS_M, EXTINGUISHER, ownerOf, SEATS, STAND, startOf } from "./rules/layout.ts";
import { drawOrder } from "./rules/order.ts";
import { wasSprayed } from "./rules/spray.ts";
import { ThrowCount } from "./rules/throws.ts";
import { CATCH_GAP, DOUSED, FireState } from "./state.ts";

const FIRE: GameRoomConfig = {
  seats: { min: SEATS, max: SEATS, usual: SEATS },
  netcodes: {
    adaptive: { scheme: "playout" },
    reference: { ...REFERENCE, scheme: "skipping", grabPolicy: "last-request" },
  },
  rules: z.strictObject({}),
  // Whatever is let go beyond a wall falls out of the world at once, and so comes back.
  bounds: { min: vec(-50, -2, -50), max: vec(50, 50, 50) },
  limitS: 600,
};

/** Three players throw one extinguisher to each other, to put out nine fires (Milef et al. 2021). */
export class FireRoom extends GameRoom<FireState> {
  readonly authority = this.use(
    new AuthorityPlugin({ canGrab: ({ atMs }) => !this.trials.running || this.trials.covers(atMs) }),
  );
  #count = new ThrowCount();
  #takenMs = 0;

  constructor() {
    super(FIRE, new FireState());
  }

  protected setUpRoom(): void {
    const { authority, motion, state, trials } = this;
    // Its reach is measured to its middle, so that the difficulty of a catch does not depend on how it tumbles.
    authority.add(EXTINGUISHER.id, { ...STAND, reachM: EXTINGUISHER.reachM, radiusM: 0, snap: true });
    authority.on("release", ({ body, untracked }) => this.#count.release(body.atMs, untracked));
    authority.on("grab", ({ seat, from, landed, body }) => {
      // A grab that was held up on its way is dated later than it was made, and so after the spraying that follows it.
      if (from !== seat) this.#takenMs = Math.min(body.atMs, motion.player(seat)?.sampleMs ?? Infinity);
      if (!trials.running) return;
      this.#count.grab(seat, landed, body.atMs);
      Object.assign(state, this.trialFields());
    });
    motion.onMessage(CATCH_GAP, z.unknown(), (client) => this.#count.catchGap(motion.playerOf(client)?.seat ?? 0));
    motion.onMessage(DOUSED, z.int(), (client, index) => {
      const player = motion.playerOf(client);
      const location = state.order[index];
      const samples = player?.recent(avatarTrack) ?? [];
      const atMs = player?.sampleMs ?? 0;
      authority.whenJudged(EXTINGUISHER.id, player?.seat ?? 0, () => {
        const held = samples.filter(({ timeMs }) => timeMs >= this.#takenMs);
        if (player && location !== undefined && wasSprayed(held, location) && this.#mayDouse(player, index, atMs))
          this.#douse(player, atMs);
        else
          refuse(client, {
            reason: "implausible",
            message: "Only a fire's owner can put it out, by holding the extinguisher and spraying it.",
          });
      });
    });
  }

  protected override onConfigure(): void {
    this.authority.setPolicy(EXTINGUISHER.id, this.netcode.grabPolicy ?? "earliest");
  }

  protected override inPlace(player: Player): boolean {
    const head = player.avatar()?.head.position;
    return head !== undefined && Vec3.flatDistance(head, startOf(player.seat).position) <= CIRCLE_RADIUS_M;
  }

  protected setUpTrial(random: Random): void {
    const { state } = this;
    this.#count = new ThrowCount();
    Object.assign(state, this.trialFields());
    state.order.clear();
    state.order.push(...drawOrder(random));
    state.outAtMs.clear();
    this.authority.place(EXTINGUISHER.id, STAND);
  }

  protected trialFields(): TrialFields {
    const { throws, drops, trackingDrops } = this.#count;
    return { throws, drops, trackingDrops };
  }

  #mayDouse({ seat }: Player, index: number, atMs: number): boolean {
    const { order, outAtMs, shared } = this.state;
    const holder = shared.bodies.get(EXTINGUISHER.id)?.holder;
    return this.trials.covers(atMs) && index === outAtMs.length && ownerOf(order[index]!) === seat && holder === seat;
  }

  #douse(player: Player, atMs: number): void {
    const { state, motion } = this;
    state.outAtMs.push(atMs);
    motion.patchSoon();
    if (state.outAtMs.length < state.order.length) return;
    // The paper's completion time is the one that P1 sees.
    const seenMs = player.seat === 1 ? atMs : motion.nowMs + (motion.player(1)?.rttMs ?? 0) / 2;
    this.trials.finish(true, (seenMs - state.startAtMs) / 1000);
  }
}
