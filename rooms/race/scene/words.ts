import { Quat, Vec3 } from "../../../api/schema.ts";
import { clock, nameOf, wins } from "../../../api/three.ts";
import { directionAt, locate } from "../rules/course.ts";
import type { CarView, RaceView } from "../client.ts";

const PLACES = ["1st", "2nd", "3rd", "4th"];

const seconds = (timeS: number): string => `${timeS.toFixed(2)} s`;
const byPlace = ({ cars }: RaceView): CarView[] => cars.toSorted((a, b) => a.place - b.place);

function wrongWay({ pose: { position, rotation } }: CarView): boolean {
  return Vec3.dot(Quat.forward(rotation), directionAt(locate(position.x, position.z).alongM)) < -0.4;
}

function headline(view: RaceView, car: CarView): string {
  const place = view.cars.length > 1 ? PLACES[car.place - 1] : undefined;
  if (car.retired) return "You race in the next one";
  if (car.finishS !== undefined) return place ? `You finished ${place}` : "Finished";
  if (wrongWay(car)) return "Wrong way: turn round";
  return `Lap ${car.lapsS.length + 1} of ${view.laps}${place ? ` · ${place}` : ""}`;
}

export function hud(view: RaceView): string[] {
  const own = view.cars[view.seat - 1];
  const order = byPlace(view);
  const leaderLap = Math.min(view.laps, (order[0]?.lapsS.length ?? 0) + 1);
  const lastS = own?.lapsS.at(-1);
  return [
    own ? headline(view, own) : `Lap ${leaderLap} of ${view.laps}`,
    clock(view.elapsedS) + (lastS === undefined ? "" : ` · last lap ${seconds(lastS)}`),
    ...(order.length > 1 ? order.map(({ seat, place }) => `${place}. ${nameOf(view, seat)}`) : []),
  ];
}

export function results(view: RaceView): string[] {
  const order = byPlace(view);
  const winner = order[0]?.finishS === undefined ? undefined : order[0].seat;
  const lines = order.map(({ seat, place, finishS, lapsS }) => {
    const time = finishS === undefined ? "did not finish" : seconds(finishS);
    const bestS = lapsS.length > 1 ? Math.min(...lapsS) : undefined;
    const laps = lapsS.map((lapS) => lapS.toFixed(2) + (lapS === bestS ? "\u00a0(best)" : ""));
    return `${place}. ${nameOf(view, seat)}: ${time}${laps.length > 0 ? `\nLaps: ${laps.join(", ")}` : ""}`;
  });
  return [winner === undefined ? "Nobody finished" : order.length === 1 ? "Finished" : wins(view, winner), ...lines];
}
