import type { Random } from "../../../api/schema.ts";
import { LOCATIONS, ownerOf, SEATS } from "./layout.ts";

/** Location 0 first; each location once; all three colours in each group of three; no colour twice in a row. */
export function isValidOrder(order: readonly number[]): boolean {
  const owners = order.map(ownerOf);
  const groupOf = (i: number): number[] => owners.slice(i - (i % SEATS), i - (i % SEATS) + SEATS);
  return (
    order[0] === 0 &&
    order.length === LOCATIONS.length &&
    LOCATIONS.every((_, location) => order.includes(location)) &&
    owners.every((owner, i) => owner !== owners[i - 1] && new Set(groupOf(i)).size === SEATS)
  );
}

/** Every valid order is equally likely. */
export function drawOrder(random: Random): number[] {
  const others = [...LOCATIONS.keys()].slice(1);
  for (;;) {
    const order = [0, ...random.shuffled(others)];
    if (isValidOrder(order)) return order;
  }
}
