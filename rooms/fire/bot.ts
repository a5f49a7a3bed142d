// The bot reacts 200 ms late, and catches and throws with the errors of `Catch` and `Throw`. Those are fitted so that
// under `reference` it drops about one throw in ten on a clean link, and more under bursts.
import { type Bot, Catch, Figure, type Intent, Senses, Throw, WATCH_MS } from "../../api/bots.ts";
import type { Input } from "../../api/client.ts";
import { distance, facing, type Random, vec, Vec3 } from "../../api/schema.ts";
import type { FireView } from "./client.ts";
import { LOCATIONS, startOf } from "./rules/layout.ts";

const SPRAY_FROM_M = 1.7;
const CHEST_M = 1.3;
/** It throws once the receiver is this near, walking closer if need be. */
const THROW_M = 4;
/** It tries for a flight that was not meant for it only if that comes this near. */
const STRAY_M = 0.6;

type Action = Intent & { grip?: boolean; trigger?: boolean };

/** Plays the fire scenario with its right hand. Outside a trial it returns a person's throws. */
export class FireBot implements Bot<FireView> {
  inPlace = false;
  readonly #senses = new Senses<FireView>(undefined, WATCH_MS);
  #figure: Figure | undefined;
  #throw: Throw | undefined;
  #catch: Catch | undefined;
  #lastHolder = 0;
  #frames = 0;

  constructor(readonly random: Random) {}

  act(view: FireView): Input {
    const figure = (this.#figure ??= new Figure(startOf(view.seat), this.random));
    const seen = this.#senses.see(view);
    // A person feels at once what is in their own hand.
    const holding = view.bodies[0]?.holder === view.seat;
    this.#lastHolder = holding ? view.seat : seen.bodies[0]?.holder || this.#lastHolder;
    if (holding) this.#catch = undefined;
    else this.#throw = undefined;
    const action = holding ? this.#hold(figure, seen, view.nowMs) : this.#fetch(figure, seen, view.nowMs);
    const input = figure.input(action);
    this.inPlace = Vec3.flatDistance(input.head.position, startOf(view.seat).position) < 0.2;
    return input;
  }

  #hold(figure: Figure, seen: FireView, nowMs: number): Action {
    const feet = figure.stance.position;
    const { fire, seat } = seen;
    if (fire?.owner === seat && !this.#throw) {
      const flames = Vec3.add(LOCATIONS[fire.location]!, vec(0, 0.15, 0));
      const towards = Vec3.normalize(Vec3.flat(Vec3.sub(flames, feet)));
      const position = Vec3.addScaled(vec(feet.x, 1.15, feet.z), towards, 0.45);
      const far = Vec3.flatDistance(feet, flames) > SPRAY_FROM_M + 0.3;
      return {
        walkTo: far ? Vec3.addScaled(flames, towards, -SPRAY_FROM_M) : undefined,
        lookAt: flames,
        right: { position, rotation: facing(Vec3.sub(flames, figure.handAt("right"))) },
        grip: true,
        trigger: distance(position, figure.handAt("right")) < 0.15,
      };
    }
    const to =
      fire?.owner ??
      seen.players.find(({ bot, seat: other }) => !bot && other !== seat && seen.phase === "lobby")?.seat;
    const head = seen.avatars.find((avatar) => avatar.seat === to)?.head.position;
    if (!head || to === seat) return { ...this.#wait(seen), grip: true };
    if (!this.#throw && Vec3.flatDistance(feet, head) > THROW_M) return { walkTo: head, lookAt: head, grip: true };
    return (this.#throw ??= new Throw(this.random)).step(figure, { ...head, y: CHEST_M }, nowMs);
  }

  #fetch(figure: Figure, seen: FireView, nowMs: number): Action {
    const body = seen.bodies[0];
    const mine = seen.fire?.owner === seen.seat;
    if (!body || body.holder !== 0) {
      this.#catch = undefined;
      return this.#wait(seen);
    }
    const { position } = body.pose;
    if (body.mode === "flight" && this.#lastHolder !== seen.seat && !this.#catch?.over(nowMs)) {
      const attempt = (this.#catch ??= new Catch(this.random));
      const action = attempt.step(figure, this.#senses.recent(), nowMs, mine ? Infinity : STRAY_M);
      return action ?? this.#wait(seen);
    }
    return mine ? this.#pickUp(figure, position) : this.#wait(seen);
  }

  #pickUp(figure: Figure, position: Vec3): Action {
    return {
      ...figure.reachFor(position),
      // A hand that closes on nothing opens and tries again.
      grip: distance(figure.handAt("right"), position) < 0.12 && this.#frames++ % 24 < 16,
    };
  }

  #wait({ seat, bodies }: FireView): Action {
    return { walkTo: startOf(seat).position, lookAt: bodies[0]?.pose.position };
  }
}
