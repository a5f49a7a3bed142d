import type { AuthorityPlugin, BodyOptions, MotionPlugin } from "colyseus-lagroom";
import { vec, Vec3 } from "colyseus-lagroom/schema";
import {
  BASKETBALL_M,
  BATTERY,
  BOWL_M,
  CRATE_M,
  DOOR,
  DRAWER,
  FLOOR,
  HOOP,
  LIFT,
  LOCKER,
  RACK,
  SOCKET,
  STACK,
} from "../rules/layout.ts";
import type { WorkshopState } from "../state.ts";

/** A basketball goes back this long after it lands. So does the bowling ball, and the crates are then stacked again. */
const RETURN_MS = { basketball: 2500, bowl: 8000 };
const LIFT_WAIT_MS = 3000;
const LIFT_TRIP_S = 3;

const crates = [3, 2, 1].flatMap((wide, row) =>
  Array.from({ length: wide }, (_, i) => vec(0, (row + 0.5) * CRATE_M, (i - (wide - 1) / 2) * (CRATE_M + 0.03))),
);

/** Each toy, as it is at the start of a trial. */
const TOYS: Record<string, BodyOptions> = {
  door: {
    position: DOOR.position,
    hinge: { pivot: Vec3.add(DOOR.position, vec(DOOR.size.x / 2, 0, 0)), maxRad: DOOR.openRad },
  },
  bowl: { position: Vec3.add(LOCKER.centre, vec(0, LOCKER.shelfM + BOWL_M, 0)), reachM: 0.12 },
  drawer: { position: DRAWER.position, slider: { axis: vec(0, 0, 1), maxM: DRAWER.travelM, damping: 6 } },
  battery: { position: Vec3.add(DRAWER.position, vec(0, 0.03 + (BATTERY.y - DRAWER.size.y) / 2, 0.05)), snap: true },
  cargo: { kind: "crate", position: Vec3.add(LIFT.low, vec(0.45, (LIFT.size.y + CRATE_M) / 2, -0.45)) },
  ...Object.fromEntries(crates.map((at, i) => [`crate ${i + 1}`, { kind: "crate", position: Vec3.add(STACK, at) }])),
  ...Object.fromEntries(
    RACK.slots.map((x, i) => [
      `basketball ${i + 1}`,
      { kind: "basketball", position: Vec3.add(RACK.centre, vec(x, BASKETBALL_M, 0)) },
    ]),
  ),
};

const CRATES = Object.keys(TOYS).filter((id) => id.startsWith("crate"));
const isBasketball = (id: string): boolean => TOYS[id]?.kind === "basketball";

/** Everything but the table: the hoop, the crates, the door, the drawer, and the lift that the battery runs. */
export class Toys {
  /** The basketballs that have scored since they left the rack. */
  readonly #scored = new Set<string>();
  /** When each toy that has been left lying goes back. */
  readonly #returnMs = new Map<string, number>();
  /** The lift's next start is at `goMs`, which is `Infinity` while it moves. */
  readonly #lift = { up: false, goMs: 0 };

  constructor(
    readonly state: WorkshopState,
    readonly authority: AuthorityPlugin,
    readonly motion: MotionPlugin,
  ) {
    state.baskets.push(0, 0);
    authority.platforms.add(LIFT.id, { position: LIFT.low, size: LIFT.size });
    authority.platforms.on("arrive", () => (this.#lift.goMs = motion.nowMs + LIFT_WAIT_MS));
    authority.sockets.add(SOCKET.id, { position: SOCKET.position, reachM: 0.25, accepts: ["battery"] });
    authority.on("socket", () => this.#lift.goMs < Infinity && (this.#lift.goMs = motion.nowMs + LIFT_WAIT_MS));
    for (const [id, toy] of Object.entries(TOYS)) authority.add(id, toy);

    // The zone lies a little under the rim, where a ball can no longer bounce out.
    const [net, half] = [Vec3.add(HOOP.centre, vec(0, -0.07, 0)), vec(0.24, 0.02, 0.24)];
    authority.addZone("hoop", { min: Vec3.sub(net, half), max: Vec3.add(net, half), goal: true });
    authority.on("enter", ({ id, zone, seat, heading }) => {
      if (zone !== "hoop" || !isBasketball(id) || heading.y >= 0 || seat === 0 || this.#scored.has(id)) return;
      this.#scored.add(id);
      state.baskets[seat - 1]!++;
    });
    const landed = ({ id }: { id: string }): void => {
      if (this.#returnMs.has(id)) return;
      if (isBasketball(id)) this.#returnMs.set(id, motion.nowMs + RETURN_MS.basketball);
      else if (id === "bowl") for (const toy of [id, ...CRATES]) this.#returnMs.set(toy, motion.nowMs + RETURN_MS.bowl);
    };
    authority.on("enter", (event) => event.zone === FLOOR.id && event.body.mode !== "held" && landed(event));
    authority.on("rest", landed);
    authority.on("grab", ({ id }) => this.#returnMs.delete(id));
    motion.on("tick", (nowMs) => this.#tick(nowMs));
  }

  /** Puts back whatever nobody holds, and clears the baskets. */
  reset(): void {
    this.state.baskets[0] = this.state.baskets[1] = 0;
    for (const id of Object.keys(TOYS)) if (id !== "cargo") this.#putBack(id);
  }

  allow(allowed: boolean): void {
    this.state.toys = allowed;
    for (const id of Object.keys(TOYS)) this.authority[allowed ? "unlock" : "lock"](id);
  }

  #tick(nowMs: number): void {
    for (const [id, dueMs] of this.#returnMs) if (nowMs >= dueMs) this.#putBack(id);
    const { authority } = this;
    const lift = this.#lift;
    // Without its battery the lift still comes down.
    if (nowMs < lift.goMs || !(lift.up || authority.sockets.read(SOCKET.id))) return;
    [lift.up, lift.goMs] = [!lift.up, Infinity];
    const position = Vec3.add(LIFT.low, vec(0, lift.up ? LIFT.riseM : 0, 0));
    authority.platforms.move(LIFT.id, { position, durationS: LIFT_TRIP_S });
  }

  #putBack(id: string): void {
    this.#scored.delete(id);
    this.#returnMs.delete(id);
    if (!this.authority.read(id).holder) this.authority.place(id, { position: TOYS[id]!.position });
  }
}
