// A grab, a strike or a shove is shown at once, and the server may refuse it. Whatever it sets moving meanwhile shares
// its fate: those bodies' acts name it, so that the server refuses them too, and the client undoes them all together.
import type { Act } from "../../../schema/messages.ts";
import type { SeenBody } from "./body.ts";

interface Doubt {
  /** The body that was acted on, and the number of that act. */
  cause: SeenBody;
  act: number;
  /** The act that set the doubted body itself moving. */
  ownAct: number;
}

const isOpen = ({ cause: { current, state, session }, act }: Doubt): boolean =>
  current.epoch < 0 && !(state.by === session.seat && state.act >= act);

/** For each body that this client moves, the unconfirmed act on which its motion depends. */
export class Doubts {
  readonly #doubts = new Map<SeenBody, Doubt>();

  /** Notes an act on a body that has been sent, and may be refused. An earlier one that is still in doubt decides both. */
  raise(body: SeenBody, act: number): void {
    if (!this.#of(body)) this.#doubts.set(body, { cause: body, act, ownAct: act });
  }

  /** Notes that `mover` has set a body moving, by the act of this number. */
  pass(mover: SeenBody, body: SeenBody, ownAct: number): void {
    const doubt = this.#of(mover);
    if (doubt) this.#doubts.set(body, { ...doubt, ownAct });
    else this.#doubts.delete(body);
  }

  /** What an act on the body must name, if anything. */
  after(body: SeenBody): Pick<Act, "after"> {
    const doubt = this.#of(body);
    return doubt && doubt.cause !== body ? { after: { body: doubt.cause.id, act: doubt.act } } : {};
  }

  /** Undoes all that a refused act has set moving, and returns those bodies. */
  undo(act: number): SeenBody[] {
    const undone = [...this.#doubts].filter(([, doubt]) => doubt.act === act);
    for (const [body, { ownAct }] of undone) {
      this.#doubts.delete(body);
      body.refused(ownAct);
    }
    return undone.map(([body]) => body);
  }

  forget(body: SeenBody): void {
    this.#doubts.delete(body);
  }

  #of(body: SeenBody): Doubt | undefined {
    const doubt = this.#doubts.get(body);
    if (doubt && !isOpen(doubt)) this.#doubts.delete(body);
    return this.#doubts.get(body);
  }
}
