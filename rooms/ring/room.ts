import { z } from "zod";
import { holdTrack } from "../../api/schema.ts";
import {
  AuthorityPlugin,
  type GameRoomConfig,
  GameRoom,
  loadRapier,
  type Rapier,
  REFERENCE,
  type TrialFields,
} from "../../api/server.ts";
import { RingBody } from "./rules/body.ts";
import { Course } from "./rules/course.ts";
import { ForceLog } from "./rules/forces.ts";
import { HOME, RING } from "./rules/layout.ts";
import { feltTrack, RingState } from "./state.ts";

const CONFIG: GameRoomConfig = {
  seats: { min: 2, max: 2, usual: 2 },
  netcodes: { adaptive: { scheme: "playout", samplesPerFrame: 2 }, reference: { ...REFERENCE, scheme: "skipping" } },
  rules: z.strictObject({}),
  tickHz: 72,
  tracks: [holdTrack, feltTrack],
  limitS: 180,
};

/** Two players press on a ring, lift it off one pole and lower it on to the other (Qin et al. 2013). */
export class RingRoom extends GameRoom<RingState> {
  readonly authority = this.use(new AuthorityPlugin());
  #rapier!: Rapier;
  #course = new Course();
  #forces: ForceLog[] = [];

  constructor() {
    super(CONFIG, new RingState());
  }

  override async onCreate(options: Record<string, unknown>): Promise<void> {
    this.#rapier = await loadRapier();
    await super.onCreate(options);
  }

  protected setUpRoom(): void {
    const { authority, motion, state, trials } = this;
    authority.carried.add(RING.id, { ...HOME, load: new RingBody(this.#rapier) });
    authority.carried.on("drop", ({ pose, atMs }) => {
      if (!trials.covers(atMs)) return;
      this.#course.release(pose);
      state.drops = this.#course.drops;
    });
    motion.on("sample", ({ seat }, { track, values, timeMs }) => {
      const timed = trials.running && state.leftAtMs > 0 && timeMs >= state.leftAtMs;
      if (track === feltTrack.id && timed) this.#forces[seat - 1]?.add(timeMs, feltTrack.unpack(values).force);
    });
    motion.on("tick", () => this.#judge());
  }

  protected setUpTrial(): void {
    this.#forces = [new ForceLog(), new ForceLog()];
    Object.assign(this.state, { drops: 0, leftAtMs: 0 });
    this.#reset();
  }

  protected trialFields(): TrialFields {
    const [force1N = [], force2N = []] = this.#forces.map(({ profileN }) => profileN);
    return { drops: this.state.drops, forceJumpN: ForceLog.jumpN(this.#forces), force1N, force2N };
  }

  /** Between trials the ring can be carried for practice, under the same rules. */
  #judge(): void {
    const { authority, state, trials } = this;
    const { pose, atMs, holders, resting } = authority.carried.read(RING.id);
    const carried = holders.length > 0;
    // Nobody gets a head start.
    if (trials.running && !trials.covers(atMs)) return void (carried && this.#reset());
    const course = this.#course;
    const outcome = course.step({ pose, atMs, carried, resting });
    if (trials.running) state.leftAtMs = course.leftAtMs ?? 0;
    if (outcome === "return") authority.carried.place(RING.id, HOME);
    else if (outcome === "done" && trials.running) trials.finish(true, (atMs - state.leftAtMs) / 1000);
    else if (outcome === "done" && state.phase === "lobby" && resting) this.#reset();
  }

  #reset(): void {
    this.#course = new Course();
    this.authority.carried.place(RING.id, HOME);
  }
}
