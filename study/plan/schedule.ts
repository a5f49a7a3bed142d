import { z } from "zod";
import { LagroomError } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import { Random } from "../../core/random.ts";
import type { Plan } from "./schema.ts";

/** One trial that a group is to play. */
export interface Slot {
  /** From 1, practice included. */
  trial: number;
  /** Each round has its own seating. From 1; 0 in practice. */
  round: number;
  /** Within the round. From 1; 0 in practice. */
  block: number;
  /** An index of the plan's `conditions`, or null in practice. */
  condition: number | null;
  /** Who sits in each seat, as indexes of the group's participants. */
  seats: number[];
}

/** A row of a Williams square, in which each condition comes at each place, and after each other one, equally often. */
export function latinRow(size: number, row: number): number[] {
  parse("latinRow arguments", z.object({ size: z.int().min(1), row: z.int().min(0) }), { size, row });
  const order = Array.from({ length: size }, (_, i) => (row + (i % 2 === 1 ? (i + 1) / 2 : size - i / 2)) % size);
  // An odd size is balanced only together with its mirror image.
  return size % 2 === 1 && Math.floor(row / size) % 2 === 1 ? order.reverse() : order;
}

/** The levels of `together` come in the order in which `order` first has them. */
function keptTogether({ conditions, together = "" }: Plan, order: number[]): number[] {
  const levels = order.map((index) => conditions[index]!.factors[together]);
  return [...new Set(levels)].flatMap((level) => order.filter((_, i) => levels[i] === level));
}

/** Every trial of a group, in order. It depends on the plan and the group's number alone. */
export function schedule(plan: Plan, group: number): Slot[] {
  if (!plan?.practice || !Array.isArray(plan.conditions) || plan.participants === undefined)
    throw new LagroomError("schedule needs a plan with its defaults filled in, such as a group's from readStudy.");
  parse("group number", z.int().min(1), group);
  const slots: Slot[] = [];
  const add = (round: number, block: number, condition: number | null, shift: number): void => {
    const seats = Array.from({ length: plan.seats }, (_, seat) => (seat + shift) % plan.participants);
    slots.push({ trial: slots.length + 1, round, block, condition, seats });
  };
  // Those who wait in the first round get their practice too.
  for (let shift = 0; shift < plan.participants; shift += plan.seats)
    for (let i = 0; i < plan.practice.trials; i++) add(0, 0, null, shift);

  const listed = plan.conditions.map((_, i) => i);
  const each = plan.staircase?.steps.trials ?? plan.runs;
  let blocks = 0;
  for (let round = 1; round <= (plan.rotate ? plan.participants : 1); round++) {
    for (let block = 1; block <= plan.repeats; block++, blocks++) {
      const shuffled = new Random(plan.seed).fork(`order ${group}/${blocks}`).shuffled(listed);
      const latin = latinRow(listed.length, group - 1 + blocks);
      const order = { blocks: shuffled, staircase: shuffled, latin, fixed: listed, rising: listed }[plan.order];
      for (const condition of keptTogether(plan, order))
        for (let i = 0; i < each; i++) add(round, block, condition, round - 1);
    }
  }
  return slots;
}

/** How many trials `schedule` gives, without making them. */
export function countTrials(plan: Plan): number {
  const { practice, participants, seats, rotate, repeats, runs, conditions, staircase } = plan;
  const played = (rotate ? participants : 1) * repeats * conditions.length * (staircase?.steps.trials ?? runs);
  return played + practice.trials * Math.ceil(participants / seats);
}
