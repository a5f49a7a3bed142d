import { vec, Vec3 } from "colyseus-lagroom/schema";
import { Label } from "colyseus-lagroom/three";
import { Group } from "three";
import { bodyIn, type WorkshopView } from "../client.ts";
import { DRAWER, HOOP, LOCKER, SOCKET, STACK } from "../rules/layout.ts";
import { call, tally } from "./words.ts";

interface Sign {
  at: Vec3;
  heightM: number;
  words(view: WorkshopView): string;
}

const above = (point: Vec3, byM: number, outM = 0): Vec3 => Vec3.add(point, vec(0, byM, outM));
const running = ({ phase }: WorkshopView): boolean => phase === "playing" || phase === "countdown";

/** During a trial the page's own lines tell of the table. */
const TABLE_SIGN: Sign = {
  at: vec(0, 2.15, 0),
  heightM: 0.13,
  words: (view) => (running(view) || view.stage === "waiting" ? "" : `${call(view)}\nWarm-up: no points are counted`),
};

const TOY_SIGNS: Sign[] = [
  { at: above(HOOP.centre, 1.1), heightM: 0.26, words: (view) => `Baskets\n${tally(view, view.baskets)}` },
  { at: above(STACK, 1.4), heightM: 0.16, words: () => "Knock them down" },
  { at: above(LOCKER.centre, 2.2, 0.4), heightM: 0.17, words: () => "Bowling ball inside" },
  {
    at: above(DRAWER.position, 0.42, 0.1),
    heightM: 0.14,
    words: (view) =>
      Vec3.distance(bodyIn(view, "battery")?.pose.position ?? Vec3.ZERO, DRAWER.position) < 0.7
        ? "The lift's battery is in the drawer"
        : "",
  },
  {
    at: above(SOCKET.position, 0.36),
    heightM: 0.14,
    words: (view) =>
      bodyIn(view, "battery")?.socket ? "The lift is running\nStep on, and dunk a ball" : "Lift\nPut its battery here",
  },
];

/** The words that hang beside each toy. */
export class Signs extends Group {
  readonly #labels = new Map(
    [TABLE_SIGN, ...TOY_SIGNS].map((sign) => [sign, new Label("", { heightM: sign.heightM })]),
  );

  constructor() {
    super();
    for (const [{ at }, label] of this.#labels) {
      label.position.copy(at);
      this.add(label);
    }
  }

  update(view: WorkshopView): void {
    for (const [sign, label] of this.#labels) label.set(view.toys || sign === TABLE_SIGN ? sign.words(view) : "");
  }
}
