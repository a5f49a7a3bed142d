// Boxes that report the bodies which enter and leave them. A body is where its origin is.
import { type Bounds, inside, normalize, sub, type Vec3, ZERO } from "../../schema/vector.ts";
import { clip } from "../../schema/zone.ts";
import type { Platform } from "../platform/deck.ts";
import type { Body, Cut, Sighting, Witness } from "./body.ts";
import { Journey } from "./journey.ts";

export interface Crossing {
  type: "enter" | "leave";
  body: Body;
  zone: string;
  /** The seat that last touched the body, or 0. */
  seat: number;
  /** The unit vector along which it crossed, or zero if it did not travel there. */
  heading: Vec3;
}

interface Visitor {
  journey: Journey;
  /** The body's `roomEpoch` when the journey began. */
  roomEpoch: number;
  /** The last sighting that is final. */
  at?: Sighting;
  /** The zones that it has been reported to be in. */
  within: Set<string>;
  /** The crossings on the way to `at` that have yet to be reported. */
  due: Omit<Crossing, "body">[];
}

/** Turns each body's final sightings into crossings. It does nothing while there are no zones. */
export class Zones {
  readonly boxes = new Map<string, Bounds>();
  /** The bodies that may have crossings to report. */
  readonly unsettled = new Set<Body>();
  readonly #visitors = new Map<Body, Visitor>();
  /** The bodies that have been removed, and have yet to be reported as leaving. */
  readonly #removed = new WeakSet<Body>();

  constructor(readonly platforms: ReadonlyMap<string, Platform>) {}

  /** Those of `bodies` that are inside it will be reported as entering. */
  add(zone: string, box: Bounds, bodies: Iterable<Body>): void {
    this.boxes.set(zone, box);
    for (const body of bodies) {
      const { at, due } = this.#visitor(body);
      if (at && inside(box, at.position)) due.push({ type: "enter", zone, seat: at.seat, heading: ZERO });
      this.unsettled.add(body);
    }
  }

  remove(zone: string): void {
    this.boxes.delete(zone);
    for (const visitor of this.#visitors.values()) {
      visitor.within.delete(zone);
      visitor.due = visitor.due.filter((crossing) => crossing.zone !== zone);
    }
    if (this.boxes.size > 0) return;
    this.#visitors.clear();
    this.unsettled.clear();
  }

  /** Takes in the body's latest hand-over or sample. `taken` is the interception that has been decided, if one has. */
  follow(body: Body, nowMs: number, taken?: Cut): void {
    if (this.boxes.size === 0 || this.#removed.has(body)) return;
    const { journey } = this.#visitor(body);
    if (taken) journey.cut(taken, nowMs);
    journey.follow(nowMs);
    if (body.state.mode === "rest") journey.close();
    this.unsettled.add(body);
  }

  /** The room has removed the body, which therefore leaves its zones. */
  forget(body: Body): void {
    const visitor = this.#visitors.get(body);
    this.#removed.add(body);
    if (!visitor) return;
    const due = [...visitor.within].map((zone) => ({
      type: "leave" as const,
      zone,
      seat: body.toucher,
      heading: ZERO,
    }));
    Object.assign(visitor, { journey: new Journey(body, this.platforms), roomEpoch: body.roomEpoch, due });
    this.unsettled.add(body);
  }

  /** The body's next crossing, once none of `players` can undo it. From then on the arbiter lets nobody do so. */
  next(body: Body, players: readonly Witness[], nowMs: number): Crossing | undefined {
    if (!this.unsettled.has(body)) return undefined;
    const visitor = this.#visitor(body);
    for (let point; visitor.due.length === 0 && (point = visitor.journey.next(players, nowMs));) {
      visitor.due = this.#between(visitor, point);
      if (visitor.due.length > 0 && point.heardMs > -Infinity) body.reported = point;
      visitor.at = point;
    }
    const crossing = visitor.due.shift();
    if (crossing) visitor.within[crossing.type === "enter" ? "add" : "delete"](crossing.zone);
    else if (this.#removed.has(body)) this.#visitors.delete(body);
    if (!crossing && visitor.journey.empty) this.unsettled.delete(body);
    return crossing && { ...crossing, body };
  }

  /** The crossings from the last final sighting to the next, in order. */
  #between({ at, within }: Visitor, to: Sighting): Visitor["due"] {
    const crossings: (Omit<Crossing, "body" | "heading"> & { share: number })[] = [];
    const from = at && !to.jumped ? at.position : undefined;
    for (const [zone, box] of this.boxes) {
      const [was, is] = [within.has(zone), inside(box, to.position)];
      const shares = from && clip(box, from, to.position);
      if (!was && (is || shares)) crossings.push({ type: "enter", zone, seat: to.seat, share: shares?.[0] ?? 1 });
      if (!is && (was || shares))
        crossings.push({ type: "leave", zone, seat: from ? to.seat : (at?.seat ?? 0), share: shares?.[1] ?? 0 });
    }
    const heading = from ? normalize(sub(to.position, from)) : ZERO;
    return crossings.sort((a, b) => a.share - b.share).map(({ type, zone, seat }) => ({ type, zone, seat, heading }));
  }

  /** When the room takes a body elsewhere, whatever had not been reported of it is forgotten. */
  #visitor(body: Body): Visitor {
    const [known, { roomEpoch }] = [this.#visitors.get(body), body];
    if (known?.roomEpoch === roomEpoch) return known;
    const journey = new Journey(body, this.platforms);
    const visitor = { within: new Set<string>(), ...known, journey, roomEpoch, due: [] };
    this.#visitors.set(body, visitor);
    return visitor;
  }
}
