import {
  type AvatarView,
  Carried,
  type CarriedView,
  GameClient,
  type GameView,
  type Input,
  type Session,
} from "../../api/client.ts";
import { dominantHand, type ForceSource, tipOf, tipOfAvatar, Vec3 } from "../../api/schema.ts";
import { confine, RING } from "./rules/layout.ts";
import { touchRim } from "./rules/rim.ts";
import { feltTrack, type RingState } from "./state.ts";

export interface RingView extends GameView {
  ring: CarriedView;
  force: Vec3;
  drops: number;
  /** Seconds since the ring left the first pole. Undefined until it has. */
  carryS?: number;
}

/** The avatar with its stylus moved so that the tip is at `tip`. */
function reaching(avatar: AvatarView, tip: Vec3): AvatarView {
  const hand = dominantHand(avatar);
  const position = Vec3.add(avatar[hand].position, Vec3.sub(tip, tipOfAvatar(avatar)));
  return { ...avatar, [hand]: { ...avatar[hand], position } };
}

export class RingClient extends GameClient<RingState, RingView> implements ForceSource {
  readonly #carried: Carried;

  constructor(session: Session) {
    super(session);
    this.#carried = new Carried(session, { [RING.id]: { confine, touch: touchRim } });
  }

  forceAt(tip: Vec3): Vec3 {
    return this.#carried.forceAt(tip);
  }

  protected play(input: Input | undefined, view: GameView): RingView {
    const { drops, leftAtMs } = this.state;
    const hand = input?.[input.dominant ?? "right"];
    const ring = this.#carried.update(hand && { point: tipOf(hand.pose), lost: hand.lost })[0]!;
    const { force } = this.#carried;
    if (hand) this.session.outbox.write(feltTrack, { force });
    // The partner's stylus is drawn where it is predicted to be, and so stays on the ring.
    const avatars = view.avatars.map((avatar) =>
      ring.partnerPoint && avatar.seat !== view.seat ? reaching(avatar, ring.partnerPoint) : avatar,
    );
    const carryS = leftAtMs > 0 && view.phase === "playing" ? (view.nowMs - leftAtMs) / 1000 : undefined;
    return { ...view, avatars, bodies: [ring], ring, force, drops, carryS };
  }
}

export default async function load(): Promise<(session: Session) => RingClient> {
  return (session) => new RingClient(session);
}
