import { Vec3 } from "colyseus-lagroom/schema";
import { blobShadow, PALETTE, Particles, type SceneContext } from "colyseus-lagroom/three";
import { Group, type Mesh } from "three";
import { bodyIn, type WorkshopView } from "../client.ts";
import { BOXES } from "../level/solids.ts";
import { BALL, batOf, HOOP, SEATS, SOCKET } from "../rules/layout.ts";

const SHADOWS_M: Record<string, number> = { ball: 0.05, basketball: 0.18, bowl: 0.17, crate: 0.36 };

/** The height of the floor or furniture under a point. */
function groundUnder({ x, y, z }: Vec3): number {
  let groundM = 0;
  for (const { form, position, colour } of BOXES) {
    const topM = position.y + form.y / 2;
    if (colour && topM <= y && Math.abs(x - position.x) < form.x / 2 && Math.abs(z - position.z) < form.z / 2)
      groundM = Math.max(groundM, topM);
  }
  return groundM;
}

const sum = (counts: number[]): number => counts.reduce((a, b) => a + b, 0);

/** Shadows, which tell how far off a ball is, and the sounds and sparks of what happens. */
export class Effects extends Group {
  readonly #shadows = new Map<string, Mesh>();
  readonly #confetti = new Particles({
    count: 120,
    lifeS: 1.6,
    sizeM: [0.06, 0.06],
    colour: PALETTE.gold,
    look: "flake",
    liftMps2: -1.5,
    drag: 2.5,
  });
  #before: WorkshopView | undefined;
  #ballStep = Vec3.ZERO;

  constructor(readonly context: SceneContext) {
    super();
    this.add(this.#confetti);
  }

  update(view: WorkshopView, stepS: number): void {
    const { sound } = this.context;
    const before = this.#before ?? view;
    this.#before = view;
    this.#shade(view);
    this.#knock(before, view);
    if (view.stage === "point" && before.stage === "rally") sound.play(view.winner === view.seat ? "score" : "tick");
    if (bodyIn(view, "battery")?.socket && !bodyIn(before, "battery")?.socket) sound.play("start", SOCKET.position);
    if (sum(view.baskets) > sum(before.baskets)) {
      sound.play("win", HOOP.centre);
      for (const colour of [PALETTE.gold, PALETTE.teal, PALETTE.flame])
        this.#confetti.emit(30, HOOP.centre, { scatterMps: 4, colour });
    }
    this.#confetti.update(stepS);
  }

  #shade({ bodies }: WorkshopView): void {
    for (const { id, kind, pose } of bodies) {
      const radiusM = SHADOWS_M[kind];
      if (!radiusM) continue;
      let shadow = this.#shadows.get(id);
      if (!shadow) {
        this.#shadows.set(id, (shadow = blobShadow(radiusM)));
        this.add(shadow);
      }
      // A body at rest has the same pose from frame to frame.
      if (shadow.userData.pose === pose) continue;
      shadow.userData.pose = pose;
      shadow.position.copy(pose.position).setY(groundUnder(pose.position) + 0.003);
    }
  }

  /** The ball is heard when it turns round beside a bat, or stops falling. */
  #knock(before: WorkshopView, view: WorkshopView): void {
    const from = bodyIn(before, BALL.id);
    const to = bodyIn(view, BALL.id);
    if (!from || !to) return;
    const { position } = to.pose;
    const last = this.#ballStep;
    const step = to.mode === "flight" ? Vec3.sub(position, from.pose.position) : Vec3.ZERO;
    if (to.mode !== "flight") this.#ballStep = Vec3.ZERO;
    if (Vec3.length(step) === 0) return;
    this.#ballStep = step;
    const { sound, vibrate } = this.context;
    const striker = SEATS.find((seat) => Vec3.distance(bodyIn(view, batOf(seat))!.pose.position, position) < 0.4);
    if (striker && step.z * last.z <= 0) {
      sound.play("contact", position, 2);
      if (striker === view.seat) vibrate(0.7, 30);
    } else if (last.y < -0.005 && step.y > 0) sound.play("click", position, 3);
  }
}
