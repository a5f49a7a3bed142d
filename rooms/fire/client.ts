import { Bodies, GameClient, type GameView, type Input, rapierPhysics, type Session } from "../../api/client.ts";
import { type Physics, triggerBit } from "../../api/schema.ts";
import { CatchGaps } from "./gaps.ts";
import { EXTINGUISHER, EXTINGUISHER_HULL, ownerOf, SCENERY } from "./rules/layout.ts";
import { douse, hits } from "./rules/spray.ts";
import { CATCH_GAP, DOUSED, type FireState } from "./state.ts";

export interface FireView extends GameView {
  /** The fire that burns, with how far out it is, from 0 to 1. */
  fire?: { location: number; owner: number; progress: number };
  firesOut: number;
  /** Foam leaves the extinguisher along its -z. */
  spraying: boolean;
  throws: number;
  drops: number;
  /** Falls that followed a gap in the thrower's or the catcher's tracking. */
  trackingDrops: number;
  /** In this frame a throw is passing a hand of one's own whose tracking has a gap. */
  catchGap?: true;
}

/** A slow page must not put a fire out in a frame or two. */
const LONGEST_STEP_MS = 250;

export function firePhysics(): Promise<Physics> {
  return rapierPhysics({
    boxes: SCENERY,
    shapes: { [EXTINGUISHER.id]: { form: EXTINGUISHER_HULL, massKg: 3, spinDamping: 2 } },
  });
}

export class FireClient extends GameClient<FireState, FireView> {
  readonly #bodies: Bodies;
  readonly #gaps = new CatchGaps();
  /** Plain copies of the state's lists, which are far cheaper to read in each frame. */
  #lists: { order: number[]; outAtMs: number[] } | undefined;
  #trial = 0;
  #out = 0;
  #progress = 0;

  constructor(session: Session, physics?: Physics) {
    super(session);
    this.#bodies = new Bodies(session, physics);
    const trustServer = (): void => void (this.#out = Math.min(this.#out, this.state.outAtMs.length));
    session.on("refused", ({ body }) => body === undefined && trustServer());
    session.on("resumed", trustServer);
    for (const event of ["patch", "resumed"] as const) session.on(event, () => (this.#lists = undefined));
  }

  protected play(input: Input | undefined, view: GameView): FireView {
    const { session, state } = this;
    const { throws, drops, trackingDrops } = state;
    const { order, outAtMs } = (this.#lists ??= { order: [...state.order], outAtMs: [...state.outAtMs] });
    if (state.trial !== this.#trial) [this.#trial, this.#out, this.#progress] = [state.trial, 0, 0];
    const bodies = this.#bodies.update(input);
    const { holder = 0, hand = "right", pose } = bodies[0] ?? {};
    const spraying = ((view.avatars.find(({ seat }) => seat === holder)?.buttons ?? 0) & triggerBit(hand)) !== 0;

    // Someone else's fire goes out when their delayed avatar has finished spraying it.
    const shown = (i: number): boolean => {
      const seat = ownerOf(order[i]!);
      return (
        view.phase === "results" || i < outAtMs.length - 1 || holder !== seat || session.timeOf(seat) >= outAtMs[i]!
      );
    };
    for (; this.#out < outAtMs.length && shown(this.#out); this.#out++) this.#progress = 0;

    const burning = (): number | undefined => (view.phase === "playing" ? order[this.#out] : undefined);
    const target = burning();
    if (target !== undefined && pose) {
      const hit = spraying && holder === ownerOf(target) && hits(pose, target);
      this.#progress = douse(this.#progress, hit, Math.min(session.stepMs, LONGEST_STEP_MS) / 1000);
      if (this.#progress === 1 && holder === view.seat) {
        // The holder knows the order, and so does not wait for the server.
        const index = this.#out++;
        session.outbox.send(DOUSED, index);
        this.#progress = 0;
      }
    }
    const location = burning();
    const fire = location === undefined ? undefined : { location, owner: ownerOf(location), progress: this.#progress };
    const seen = Object.assign(view, { bodies, fire, firesOut: this.#out, spraying, throws, drops, trackingDrops });
    if (!input || !this.#gaps.see(seen, input)) return seen;
    session.outbox.send(CATCH_GAP, undefined);
    return Object.assign(seen, { catchGap: true as const });
  }
}

export default async function load({ watching = false } = {}): Promise<(session: Session) => FireClient> {
  const physics = watching ? undefined : await firePhysics();
  return (session) => new FireClient(session, physics);
}
