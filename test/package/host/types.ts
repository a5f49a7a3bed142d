// Compiled and never run: the types of every entry point resolve, and are not `any`.
import { lagroomRooms, type FireRoom } from "colyseus-lagroom";
import type { ClientOf } from "colyseus-lagroom/client";
import type { Profile } from "colyseus-lagroom/impairment";
import type { Simulation } from "colyseus-lagroom/loadtest";
import type { Vec3 } from "colyseus-lagroom/schema";
import type { Plan } from "colyseus-lagroom/study";

type Exactly<T, Expected> = 0 extends 1 & T ? false : [T, Expected] extends [Expected, T] ? true : false;

export const rooms = lagroomRooms({ prefix: "vr_", games: ["fire", "race"] });
export const checks: [
  Exactly<keyof typeof rooms, "vr_fire" | "vr_race">,
  Exactly<FireRoom["state"]["trial"], number>,
  Exactly<ClientOf<"race">["state"]["laps"], number>,
  Exactly<Profile["delayMs"], number | undefined>,
  Exactly<Simulation["trials"][0]["completed"], boolean>,
  Exactly<Vec3["x"], number>,
  Exactly<Plan["game"], string>,
] = [true, true, true, true, true, true, true];
