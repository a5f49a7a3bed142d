// What bodies bounce off, and the shape of each kind. The page, the test and the load test all use it.
import type { RapierScene } from "colyseus-lagroom/client";
import { vec } from "colyseus-lagroom/schema";

export const world = {
  // The floor, the ceiling and the walls of the page's room, which is 8 m by 8 m.
  boxes: [
    { min: vec(-5, -1, -5), max: vec(5, 0, 5) },
    { min: vec(-5, 3.2, -5), max: vec(5, 4, 5) },
    { min: vec(-5, 0, -5), max: vec(-4, 4, 5) },
    { min: vec(4, 0, -5), max: vec(5, 4, 5) },
    { min: vec(-5, 0, -5), max: vec(5, 4, -4) },
    { min: vec(-5, 0, 4), max: vec(5, 4, 5) },
  ],
  shapes: {
    ball: { form: 0.1, massKg: 0.4, restitution: 0.6 },
    crate: { form: vec(0.6, 0.6, 0.6), massKg: 5 },
  },
} satisfies RapierScene;
