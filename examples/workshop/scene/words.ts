// What the screen says.
import type { BodyView } from "colyseus-lagroom/client";
import { count } from "colyseus-lagroom/schema";
import { clock, nameOf, wins } from "colyseus-lagroom/three";
import { bodyIn, type WorkshopView } from "../client.ts";
import { batOf, DOOR, DRAWER, rivalOf, SEATS } from "../rules/layout.ts";
import type { Fault } from "../rules/rally.ts";

const FAULTS: Record<Fault, string> = {
  missed: "Not returned",
  out: "Out",
  short: "Not over the net",
  twice: "Hit twice",
  caught: "Caught",
};

export const hasBat = (view: WorkshopView, seat = view.seat): boolean => bodyIn(view, batOf(seat))?.holder === seat;

export const heldBy = ({ bodies, seat }: WorkshopView): BodyView | undefined =>
  bodies.find(({ holder }) => holder !== 0 && holder === seat);

/** A line with each player's share of something, such as "● Ada 3 : 5 ■ Bot 2". HTML keeps its em spaces. */
export const tally = (view: WorkshopView, [one, two]: number[]): string =>
  `${nameOf(view, 1)}\u2003${one} : ${two}\u2003${nameOf(view, 2)}`;

/** What is happening at the table. */
export function call(view: WorkshopView): string {
  const { stage, seat, server, winner } = view;
  if (stage === "rally") return `Rally: ${view.strokes}`;
  if (stage === "serve") return server === seat ? "Your serve: hit the ball" : `${nameOf(view, server)} serves`;
  if (stage === "point")
    return `${FAULTS[view.fault]}. ${winner === seat ? "Your point" : `Point to ${nameOf(view, winner)}`}`;
  if (seat !== 0 && !hasBat(view)) return view.toys ? "Take a bat, or a toy" : "Take your bat";
  const late = SEATS.find((other) => !hasBat(view, other));
  return late ? `Waiting for ${nameOf(view, late)} to take a bat` : "Get ready";
}

const ERRANDS: Record<string, string> = {
  basketball: "Throw at the hoop",
  bowl: "Throw at the crates",
  battery: "Take it to the lift",
};

export function hud(view: WorkshopView): string[] {
  const kind = heldBy(view)?.kind ?? "";
  if (!hasBat(view) && ERRANDS[kind])
    return [ERRANDS[kind], ...(kind === "basketball" ? [`Baskets: ${view.baskets[view.seat - 1]}`] : [])];
  const { toPoints, forS, elapsedS } = view;
  const goal = forS > 0 ? `${clock(Math.min(forS, forS + 1 - elapsedS))} left` : `First to ${toPoints}`;
  return [call(view), tally(view, view.points), goal];
}

export function results(view: WorkshopView): string[] {
  const { points, baskets, longest, result } = view;
  const leader = SEATS.find((seat) => points[seat - 1]! > points[rivalOf(seat) - 1]!);
  return [
    !result?.completed ? "Stopped" : leader ? wins(view, leader) : "A draw",
    tally(view, points),
    `The longest rally had ${count(longest, "stroke")}.`,
    ...(baskets.some(Boolean) ? [`Baskets: ${baskets.join(" : ")}`] : []),
  ];
}

/** What a click does to a body. Only a tracked hand has a use for picking up the table's ball. */
export function verb({ kind, angleRad, travelM }: BodyView): string | undefined {
  if (kind === "ball") return undefined;
  if (kind === "bat") return "take your bat";
  const opened = angleRad === undefined ? (travelM ?? NaN) / DRAWER.travelM : angleRad / DOOR.openRad;
  if (!Number.isNaN(opened)) return `${opened > 0.5 ? "shut" : "open"} the ${kind}`;
  return `pick up the ${kind === "bowl" ? "bowling ball" : kind}`;
}
