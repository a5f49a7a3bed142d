import { Group, PointLight } from "three";
import { vec, Vec3 } from "../../../api/schema.ts";
import { Label, type Loop, nameOf, PALETTE, Particles, seatColour, type Sound } from "../../../api/three.ts";
import { LOCATIONS } from "../rules/layout.ts";
import type { FireView } from "../client.ts";
import { Flames } from "./flames.ts";

/** Three sheets at different depths, so that two eyes see a volume: where each stands, and its size. */
const SHEETS = [
  [vec(0, 0, 0), 0.85, 1.25],
  [vec(0.1, 0, 0.07), 0.5, 0.8],
  [vec(-0.1, 0, -0.07), 0.5, 0.9],
] as const;
const GROW_S = 0.5;
const BAR = 8;

/** The fire that burns: flames, smoke, sparks, light and whose it is. */
export class Blaze extends Group {
  readonly #sheets = SHEETS.map(() => new Flames());
  readonly #light = new PointLight(PALETTE.flame, 0, 4.5, 1.4);
  readonly #owner = new Label("", { heightM: 0.12, colour: PALETTE.ink });
  readonly #smoke = new Particles({
    count: 30,
    lifeS: 2.4,
    sizeM: [0.25, 1],
    colour: "#2a2c30",
    opacity: 0.3,
    liftMps2: 0.2,
  });
  readonly #sparks = new Particles({
    count: 40,
    lifeS: 1.2,
    sizeM: [0.022, 0.008],
    colour: "#ffa52e",
    look: "flake",
    liftMps2: 0.8,
  });
  readonly #suds = new Particles({ count: 220, lifeS: 9, sizeM: [0.09, 0.13], colour: "#ffffff", look: "ball" });
  readonly #roar: Loop;
  #last: FireView["fire"];
  #ageS = 0;

  constructor(readonly sound: Sound) {
    super();
    this.#roar = sound.loop("flames");
    this.#smoke.renderOrder = 1;
    this.add(...this.#sheets, this.#light, this.#owner, this.#smoke, this.#sparks, this.#suds);
  }

  update(view: FireView, stepS: number): void {
    const { fire, nowMs } = view;
    for (const particles of [this.#smoke, this.#sparks, this.#suds]) particles.update(stepS);
    const last = this.#last;
    this.#last = fire;
    if (fire?.location !== last?.location) this.#change(last?.location, fire?.location);
    // A paused replay shows a grown fire.
    this.#ageS += stepS > 0 ? stepS : GROW_S;
    const size = fire ? Math.min(1, this.#ageS / GROW_S) * (1 - 0.8 * fire.progress) : 0;
    const base = LOCATIONS[fire?.location ?? 0]!;
    this.#roar.set(size * (0.8 + 0.6 * Math.random()), base, 0.7 + Math.random());
    this.#light.intensity = size * (2.6 + 0.5 * Math.sin(nowMs / 47) + 0.4 * Math.sin(nowMs / 113));
    this.#light.position.copy(base).y += 0.45;
    this.#sheets.forEach((sheet, i) => {
      const [offset, widthM, heightM] = SHEETS[i]!;
      sheet.visible = size > 0;
      sheet.position.copy(base).add(offset).y -= 0.03;
      sheet.scale.set(widthM * Math.sqrt(size), heightM * size, 1);
      sheet.timeS = nowMs / 1000 + 17.3 * i;
    });
    this.#owner.visible = fire !== undefined;
    if (!fire) return;
    const done = Math.round(fire.progress * BAR);
    const bar = done > 0 ? `\n${"●".repeat(done)}${"○".repeat(BAR - done)}` : "";
    this.#owner.set(nameOf(view, fire.owner) + bar, seatColour(fire.owner)).position.copy(base).y += 0.86;
    const rising = { velocity: vec(0, 0.9, 0), scatterMps: 0.25, radiusM: 0.15, overS: stepS };
    this.#smoke.emit(11 * size * stepS, Vec3.add(base, vec(0, 0.55 * size, 0)), rising);
    this.#sparks.emit(24 * size * stepS, Vec3.add(base, vec(0, 0.2, 0)), { ...rising, scatterMps: 0.8 });
    if (fire.progress > (last?.progress ?? 1))
      this.#suds.emit(32 * stepS, Vec3.add(base, vec(0, 0.04, 0)), { radiusM: 0.27 });
  }

  #change(from: number | undefined, to: number | undefined): void {
    this.#ageS = 0;
    if (to !== undefined) this.sound.play("ignite", LOCATIONS[to]);
    if (from === undefined) return;
    this.sound.play("score", LOCATIONS[from]);
    this.#smoke.emit(10, LOCATIONS[from]!, { velocity: vec(0, 0.7, 0), scatterMps: 0.5, colour: "#ffffff" });
  }
}
