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

interface Score extends Pick<WorkshopState, Shown> {
  points: number[];
  baskets: number[];
}

export interface WorkshopView extends GameView, Score {}

function scoreOf(state: WorkshopState): Score {
  const { toPoints, forS, toys, stage, server, strokes, longest, winner, fault } = state;
  const [points, baskets] = [[...state.points], [...state.baskets]];
  return { toPoints, forS, toys, stage, server, strokes, longest, winner, fault, points, baskets };
}

export const bodyIn = ({ bodies }: GameView, id: string): BodyView | undefined => bodies.find((body) => body.id === id);

export class WorkshopClient extends GameClient<WorkshopState, WorkshopView> {
  readonly #bodies: Bodies;
  /** It is read from the state once for each patch. */
  #score: Score | undefined;

  constructor(session: Session, physics?: Physics) {
    super(session);
    this.#bodies = new Bodies(session, physics);
    for (const event of ["patch", "resumed"] as const) session.on(event, () => (this.#score = undefined));
  }

  protected play(input: Input | undefined, view: GameView): WorkshopView {
    view.bodies = this.#bodies.update(input);
    return Object.assign(view, (this.#score ??= scoreOf(this.state)));
  }
}

export const workshopPhysics = (): Promise<Physics> => rapierPhysics({ scenery: SCENERY, shapes: SHAPES });

export default async function load({ watching = false } = {}): Promise<(session: Session) => WorkshopClient> {
  const physics = watching ? undefined : await workshopPhysics();
  return (session) => new WorkshopClient(session, physics);
}
