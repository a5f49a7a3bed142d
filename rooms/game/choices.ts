import { z } from "zod";
import { LagroomError } from "../../core/error.ts";
import { type Link, parsePlayerLink } from "../../impairment/index.ts";
import type { GameState } from "../../schema/game.ts";
import type { MotionPlugin } from "../plugins/motion.ts";
import { type Condition, CONDITION_KEYS } from "./settings.ts";

export const choiceSchema = z
  .strictObject({
    link: z.unknown(),
    preset: z.unknown(),
    seating: z.unknown(),
    netcode: z.unknown(),
    scheme: z.unknown(),
  })
  .partial();

/** Each one is checked and applied afresh, which costs far more than any other message. */
const CHOICES_PER_S = 10;
const NO_CHOICE = "This server does not let players choose";

interface Chosen {
  state: GameState;
  motion: MotionPlugin;
  configure(change: Condition): void;
  setLink(seat: number, link: Link): void;
}

/** What players may choose, if the deployment lets them: each their own link, and one of them the room's condition. */
export class Choices {
  /** By seat: how many choices were made in the latest second of room time that had any. */
  readonly #made: { second: number; count: number }[] = [];

  constructor(
    readonly room: Chosen,
    readonly allowed: boolean,
  ) {}

  /** The condition in a new room's options. Its keys that the deployment has not `defined` are the creator's choices. */
  atCreation(options: Record<string, unknown>, defined: object): Condition {
    const given = CONDITION_KEYS.filter((key) => options[key] !== undefined);
    const chosen = given.filter((key) => !(key in defined));
    if (chosen.length > 0 && !this.allowed) throw new LagroomError(`${NO_CHOICE} "${chosen[0]}".`);
    if (chosen.includes("links") && Array.isArray(options.links)) options.links.forEach(parsePlayerLink);
    return Object.fromEntries(given.map((key) => [key, options[key]]));
  }

  /** Keeps the room's choice with a person who is still there. */
  appoint(): void {
    const { state, motion } = this.room;
    const people = motion.players.filter((player) => !player.state.bot);
    if (this.allowed && !people.some(({ seat }) => seat === state.chooser)) state.chooser = people[0]?.seat ?? 0;
  }

  make(seat: number, { link, ...condition }: z.output<typeof choiceSchema>): void {
    if (!this.allowed) throw new LagroomError(`${NO_CHOICE} their links.`);
    const { room } = this;
    const second = Math.floor(room.motion.nowMs / 1000);
    if (this.#made[seat]?.second !== second) this.#made[seat] = { second, count: 0 };
    if (++this.#made[seat].count > CHOICES_PER_S)
      throw new LagroomError(`Make at most ${CHOICES_PER_S} choices a second.`);
    if (Object.keys(condition).length > 0) {
      const { chooser } = room.state;
      if (seat !== chooser) throw new LagroomError(`Only seat ${chooser} chooses for this room.`);
      room.configure(condition as Condition);
    }
    if (link !== undefined) room.setLink(seat, parsePlayerLink(link));
  }
}
