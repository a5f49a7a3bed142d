// One carry in virtual time, in a plain Colyseus room that mounts the plugins.
import type { Room } from "@colyseus/core";
import type { CarriedView } from "../../client/net/index.ts";
import { Random } from "../../core/random.ts";
import { scheduler } from "../../core/scheduler.ts";
import { FRAME_MS, FRAME_S, REACTION_MS } from "../../gamekit/bots/bot.ts";
import { Figure } from "../../gamekit/bots/figure.ts";
import { tipOf } from "../../gamekit/stylus.ts";
import type { Link } from "../../impairment/index.ts";
import type { AuthorityPlugin } from "../../index.ts";
import { IDENTITY } from "../../schema/pose.ts";
import { add, addScaled, flat, lerp, normalize, scale, smoothstep, UP, type Vec3, ZERO } from "../../schema/vector.ts";
import type { Build, Library } from "../throws/library.ts";
import type { Cargo } from "./cargo.ts";
import { armGive, type Partner, type Sensed } from "./partners.ts";

/** One holder in one frame. `point` is where the hand really is. */
export interface Moment extends Sensed {
  point: Vec3;
}

export interface Carry {
  cargo: Cargo;
  from: Vec3;
  /** By seat. */
  partners: Partner[];
  limitS: number;
  /** Whether the body, where the server has it, has arrived. */
  done?(centre: Vec3): boolean;
}

export interface Carriage {
  outcome: "done" | "dropped" | "late";
  /** Both holders in each frame since the lift. */
  frames: [Moment, Moment][];
}

const ID = "cargo";
/** Before the partners take over, both hands close in and then lift by a script, at these seconds from the start. */
const SCRIPT_S = { press: 1.5, pressed: 2, lift: 3, lifted: 4.5, free: 5.5 };
export const LIFT_M = 0.1;
const POISED_M = 0.012;
const ARM_LAG_S = 0.08;

function roomFor(library: Library, build: Build, { cargo, from }: Carry, seed: number): new () => Room {
  const { Room, definePlugins, schema, t, SharedState, AuthorityPlugin, ImpairmentPlugin, MotionPlugin } = library;
  const YardState = schema({ shared: t.ref(SharedState) }, "YardState");
  return class extends Room {
    override state = new YardState();
    override plugins = definePlugins([
      new ImpairmentPlugin({ seed, playersChoose: true }),
      new MotionPlugin(cargo.rates?.[build === "reference" ? build : "predicting"]),
      new AuthorityPlugin(),
    ]);

    override onCreate(): void {
      if (build === "reference") this.plugins.motion.setNetcode(library.REFERENCE);
      this.plugins.authority.carried.add(ID, { position: from, load: cargo.load?.() });
    }
  };
}

/** A person's arm: it follows the script, and then its owner's wishes and any strong pull. */
class Arm {
  readonly moments: Moment[] = [];
  #point = ZERO;
  #velocity = ZERO;
  readonly #grip: Vec3;

  constructor(
    readonly carry: Carry,
    readonly index: number,
  ) {
    this.#grip = scale(carry.cargo.grip, index === 0 ? 1 : -1);
  }

  move(atS: number): Vec3 {
    const { cargo, from, partners } = this.carry;
    if (atS < SCRIPT_S.free) {
      const share = (fromS: number, toS: number): number => smoothstep((atS - fromS) / (toS - fromS));
      const outM = (POISED_M + cargo.pressM) * (1 - share(SCRIPT_S.press, SCRIPT_S.pressed)) - cargo.pressM;
      const beside = addScaled(add(from, this.#grip), normalize(this.#grip), outM);
      return (this.#point = addScaled(beside, UP, LIFT_M * share(SCRIPT_S.lift, SCRIPT_S.lifted)));
    }
    const partner = partners[this.index]!;
    const sensed = this.moments.at(-Math.round(REACTION_MS / FRAME_MS))!;
    this.#velocity = lerp(this.#velocity, partner.intend(sensed, atS - SCRIPT_S.free), FRAME_S / ARM_LAG_S);
    const give = partner.braced ? ZERO : armGive(this.moments.at(-1)!.pull);
    return (this.#point = addScaled(this.#point, add(this.#velocity, give), FRAME_S));
  }

  feel(
    { pose, waiting }: CarriedView,
    force: Vec3,
    { stiffnessNpm, sagM }: { stiffnessNpm: number; sagM: number },
  ): void {
    const unpressed = addScaled(scale(force, 1 / stiffnessNpm), normalize(this.#grip), -this.carry.cargo.pressM);
    const pull = waiting ? ZERO : addScaled(unpressed, UP, sagM);
    this.moments.push({ point: this.#point, centre: pose.position, pull });
  }
}

/** Plays one carry until the body arrives, drops or runs out of time. `links` is by seat. */
export async function play(
  library: Library,
  build: Build,
  carry: Carry,
  links: Link[],
  seed: number,
): Promise<Carriage> {
  const time = await library.VirtualTime.start({ yard: roomFor(library, build, carry, seed) });
  try {
    const holders = [];
    for (const [index, link] of links.entries()) {
      const room = await time.wait(time.client().joinOrCreate("yard", { link }));
      const session = await time.wait(library.Session.open(room));
      const figure = new Figure({ position: flat(carry.from), rotation: IDENTITY }, new Random(seed).fork(index));
      const carried = new library.Carried(session, { [ID]: carry.cargo.shape });
      holders.push({ session, carried, figure, arm: new Arm(carry, index) });
    }
    const { plugins } = time.room(holders[0]!.session.room.roomId);
    const { carried: judge } = (plugins as { authority: AuthorityPlugin }).authority;
    const frames: Carriage["frames"] = [];
    let outcome: Carriage["outcome"] | undefined;
    judge.on("drop", () => (outcome ??= "dropped"));
    const [pair, startMs] = [holders, time.nowMs];
    const stop = scheduler.every(FRAME_MS, (localMs) => {
      const atS = (localMs - startMs) / 1000;
      for (const { session, carried, figure, arm } of pair) {
        const point = arm.move(atS);
        const input = figure.stepWithStylus(point, IDENTITY, { walkTo: point });
        session.begin(localMs, input);
        const [view] = carried.update({ point: tipOf(input.right.pose), gripping: atS > SCRIPT_S.pressed });
        session.end();
        arm.feel(view!, carried.force, session.shared.carried.get(ID)!);
      }
      if (atS < SCRIPT_S.free || outcome) return;
      frames.push([pair[0]!.arm.moments.at(-1)!, pair[1]!.arm.moments.at(-1)!]);
      if (carry.done?.(judge.read(ID).pose.position)) outcome = "done";
      else if (atS > SCRIPT_S.free + carry.limitS) outcome = carry.done ? "late" : "done";
    });
    await time.until(() => outcome, 1000 * (SCRIPT_S.free + carry.limitS + 1));
    stop();
    return { outcome: outcome!, frames };
  } finally {
    await time.stop();
    // The release's virtual time clears only its own scheduler.
    scheduler.clear();
  }
}
