import {
  Bodies,
  type BodyView,
  GameClient,
  type GameView,
  type Input,
  type Physics,
  rapierPhysics,
  type Session,
} from "colyseus-lagroom/client";
import { SCENERY } from "./level/solids.ts";
import { SHAPES } from "./rules/layout.ts";
import type { WorkshopState } from "./state.ts";

type Shown = "toPoints" | "forS" | "toys" | "stage" | "server" | "strokes" | "longest" | "winner" | "fault";

export interface WorkshopView extends GameView, Pick<WorkshopState, Shown> {
  points: number[];
  baskets: number[];
}

export const bodyIn = ({ bodies }: GameView, id: string): BodyView | undefined => bodies.find((body) => body.id === id);

export class WorkshopClient extends GameClient<WorkshopState, WorkshopView> {
  readonly #bodies: Bodies;

  constructor(session: Session, physics?: Physics) {
    super(session);
    this.#bodies = new Bodies(session, physics);
  }

  protected play(input: Input | undefined, view: GameView): WorkshopView {
    const { toPoints, forS, toys, stage, server, strokes, longest, winner, fault, points, baskets } = this.state;
    const table = { toPoints, forS, stage, server, strokes, longest, winner, fault, points: [...points] };
    return Object.assign(view, table, { toys, baskets: [...baskets], bodies: this.#bodies.update(input) });
  }
}

export const workshopPhysics = (): Promise<Physics> => rapierPhysics({ scenery: SCENERY, shapes: SHAPES });

export default async function load({ watching = false } = {}): Promise<(session: Session) => WorkshopClient> {
  const physics = watching ? undefined : await workshopPhysics();
  return (session) => new WorkshopClient(session, physics);
}
