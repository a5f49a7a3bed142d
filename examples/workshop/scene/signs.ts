import { clamp, vec, Vec3 } from "colyseus-lagroom/schema";
import { Label } from "colyseus-lagroom/three";
import { Group } from "three";
import { bodyIn, type WorkshopView } from "../client.ts";
import { DRAWER, HOOP, LOCKER, SOCKET, STACK } from "../rules/layout.ts";
import { call, hasBat, tally } from "./words.ts";

interface Sign {
  at: Vec3;
  heightM: number;
  words(view: WorkshopView): string;
}

const above = (point: Vec3, byM: number, outM = 0): Vec3 => Vec3.add(point, vec(0, byM, outM));
const isNear = (view: WorkshopView, id: string, place: Vec3): boolean =>
  Vec3.flatDistance(bodyIn(view, id)?.pose.position ?? Vec3.ZERO, place) < 0.6;
const running = ({ phase }: WorkshopView): boolean => phase === "playing" || phase === "countdown";

/** During a trial the page's own lines tell of the table. */
const TABLE_SIGN: Sign = {
  at: vec(0, 2.15, 0),
  heightM: 0.24,
  words: (view) => (running(view) || view.stage === "waiting" ? "" : `${call(view)}\nWarm-up: no points are counted`),
};

const TOY_SIGNS: Sign[] = [
  { at: above(HOOP.centre, -0.8, -0.1), heightM: 0.26, words: (view) => `Baskets\n${tally(view, view.baskets)}` },
  { at: above(STACK, 1.4), heightM: 0.2, words: () => "Knock them down" },
  {
    at: above(LOCKER.centre, 2.4, 0.4),
    heightM: 0.24,
    words: (view) => (isNear(view, "bowl", LOCKER.centre) ? "Bowling ball inside" : ""),
  },
  {
    at: above(DRAWER.position, 0.42, 0.1),
    heightM: 0.22,
    words: (view) => (isNear(view, "battery", DRAWER.position) ? "The battery is in here" : ""),
  },
  {
    at: Vec3.add(SOCKET.position, vec(-0.15, 0.42, 0)),
    heightM: 0.2,
    words: (view) => (bodyIn(view, "battery")?.socket ? "Step on the lift" : "Put the battery here"),
  },
];

/** A sign has its full size from this far away, and shrinks for whoever comes nearer. */
const FULL_SIZE_M = 6;
/** A phone shows the hall so small that signs below `SMALL_M` could not be read at their own size. */
const PHONE = matchMedia("(max-width: 600px), (max-height: 480px)");
let enlarged = PHONE.matches;
PHONE.onchange = ({ matches }) => (enlarged = matches);
const PHONE_SCALE = 1.4;
const SMALL_M = 0.3;

/** The words that hang beside each toy. */
export class Signs extends Group {
  readonly #hung = [TABLE_SIGN, ...TOY_SIGNS].map((sign) => {
    const label = new Label("", { heightM: sign.heightM });
    const hook = new Group().add(label);
    hook.position.copy(sign.at);
    this.add(hook);
    return { sign, label, hook };
  });

  update(view: WorkshopView): void {
    // Whoever is playing table tennis has no use for the toys' signs.
    const browsing = view.toys && !hasBat(view);
    const eye = view.avatars.find(({ seat }) => seat === view.seat)?.head.position;
    for (const { sign, label, hook } of this.#hung) {
      label.set(browsing || sign === TABLE_SIGN ? sign.words(view) : "");
      if (label.text === "") continue;
      const size = eye ? clamp(Vec3.distance(eye, sign.at) / FULL_SIZE_M, 0.3, 1) : 1;
      hook.scale.setScalar(size * (sign.heightM < SMALL_M && enlarged ? PHONE_SCALE : 1));
    }
  }
}
