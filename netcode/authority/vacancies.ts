// The places from which the room has taken bodies. One client is asked to bring down whatever stood on them.
import type { SharedState } from "../../schema/shared.ts";
import { type VacancyState, vacancyOf, type Vacated } from "../../schema/vacancy.ts";
import { distance, type Vec3 } from "../../schema/vector.ts";
import type { Body, Witness } from "./body.ts";
import { bestPlaced } from "./commands.ts";

/** What stands on a body is taken to be this near its origin, which allows for a platform 20 m long. */
const SUPPORT_M = 10;
/** A client has had its turn once its samples have gone on for this long, beyond its round trip. */
const TURN_MS = 3000;
/** A room that moves supports at every tick, with nobody there to see, keeps only the latest. */
const MOST_VACANCIES = 2000;

interface Vacancy {
  key: string;
  state: VacancyState;
  position: Vec3;
  askedMs: number;
}

export class Vacancies {
  #open: Vacancy[] = [];
  #count = 0;
  /** The players whose clients have said that they have no engine for this. */
  readonly unable = new WeakSet<Witness>();

  constructor(readonly states: () => SharedState["vacancies"]) {}

  get idle(): boolean {
    return this.#open.length === 0;
  }

  /**
   * `moved` has the bodies that the room has just added, moved or removed, and where each lay before. They stood on
   * nothing, so laying out a whole level anew asks nothing of anyone.
   */
  add(moved: ReadonlyMap<Body, Vacated | undefined>, bodies: Iterable<Body>): void {
    const lying: Vec3[] = [];
    for (const body of bodies) if (!moved.has(body) && body.state.mode === "rest") lying.push(body.last.position);
    for (const [body, pose] of moved) {
      if (!pose || !lying.some((position) => distance(position, pose.position) <= SUPPORT_M)) continue;
      const [key, state] = [(this.#count++).toString(36), vacancyOf(body.state.kind, pose)];
      this.states().set(key, state);
      this.#open.push({ key, state, position: pose.position, askedMs: 0 });
    }
  }

  /** Whether a seat has been asked to bring down a body that lies at `position`. */
  entitles(seat: number, position: Vec3): boolean {
    return this.#open.some((open) => open.state.seat === seat && distance(open.position, position) <= SUPPORT_M);
  }

  /** Gives each vacancy to one of the able players until they have had their turn. Returns whether any was given. */
  review(present: readonly Witness[], nowMs: number): boolean {
    const live = present.filter((player) => !this.unable.has(player));
    const [best, surplus] = [bestPlaced(live), this.#open.length - MOST_VACANCIES];
    let asked = false;
    this.#open = this.#open.filter((open, i) => {
      const player = live.find(({ seat }) => seat === open.state.seat);
      if (!player && open.state.seat !== best) [open.state.seat, open.askedMs, asked] = [best, nowMs, true];
      const over =
        i < surplus || (player !== undefined && player.sampleMs > open.askedMs + player.link.rttMs + TURN_MS);
      if (over) this.states().delete(open.key);
      return !over;
    });
    return asked;
  }
}
