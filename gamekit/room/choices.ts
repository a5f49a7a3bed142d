import { z } from "zod";
import { LagroomError } from "../../core/error.ts";
import { parsePlayerLink } from "../../impairment/parse.ts";
import type { ImpairmentPlugin } from "../../impairment/plugin.ts";
import { presetName, presetNamed } from "../../impairment/presets.ts";
import type { Link } from "../../impairment/profile.ts";
import { nominalDelays } from "../../impairment/scenario.ts";
import type { GameState } from "../../schema/game.ts";
import type { MotionPlugin } from "../../plugins/motion/plugin.ts";
import { type Condition, CONDITION_KEYS, type GameRoomConfig, type Settings } from "./settings.ts";

export const choiceSchema = z
  .strictObject({
    link: z.unknown(),
    preset: z.unknown(),
    seating: z.unknown(),
    netcode: z.unknown(),
    scheme: z.unknown(),
  })
  .partial();

/** A choice has the whole condition checked and applied again, which costs far more than any other message. */
const CHOICES_PER_S = 10;
export const NO_CHOICE = "This server does not let players choose";

/** As much of `GameRoom` as is needed here. */
interface ChoosingRoom {
  state: GameState;
  game: GameRoomConfig;
  settings: Settings<object>;
  motion: MotionPlugin;
  impairment: ImpairmentPlugin;
  configure(change: Condition): void;
  setLink(seat: number, link: Link): void;
}

/** The room's network in words, such as "fire-2, 500 ms each way, except seat 2". */
function describe({ preset, seating, links }: Settings<object>): string {
  if (preset === undefined) return links.some((link) => link !== undefined) ? "a link for each seat" : "no impairment";
  const { description, profile, seats } = presetNamed(preset);
  const { upMs, downMs } = nominalDelays(profile);
  const host = links.findIndex((link) => Object.keys(link ?? {}).length === 0) + 1;
  const except = host > 0 && upMs + downMs > 0 ? `, except seat ${host}` : "";
  return `${preset}, ${description}${seats && seating === "dedicated" ? "; every seat has the slowest link" : except}`;
}

/** What players may choose, if the deployment lets them: each their own link, and one of them the room's condition. */
export class Choices {
  /** By seat: how many choices were made in the latest second of room time that had any. */
  readonly #made: { second: number; count: number }[] = [];
  /** By session id: each spectator, and whether a chosen network has been put on their link. */
  readonly #spectators = new Map<string, boolean>();
  /** The seat that chose the room's preset: at first, the first person to take one. 0 until then. */
  chosenBy = 0;

  constructor(
    readonly room: ChoosingRoom,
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

  /** Makes sure that the chooser is a person who is still in the room. */
  appoint(): void {
    const { state, motion } = this.room;
    const people = motion.players.filter((player) => !player.state.bot);
    if (this.allowed && !people.some(({ seat }) => seat === state.chooser)) state.chooser = people[0]?.seat ?? 0;
    if (this.chosenBy !== 0 || state.chooser === 0) return;
    this.chosenBy = state.chooser;
    if (this.room.settings.seating === "chooser") this.room.configure({});
  }

  addSpectator(sessionId: string): void {
    this.#spectators.set(sessionId, false);
    this.publish();
  }

  forget(sessionId: string): void {
    this.#spectators.delete(sessionId);
  }

  /** After a change of condition, names it in the state if players may choose, and sets the spectators' links. */
  publish(): void {
    const { state, game, settings, impairment } = this.room;
    const { preset, seating, netcode, scheme } = settings;
    if (this.allowed) {
      const otherScheme = scheme === game.netcodes[netcode].scheme ? "" : scheme;
      Object.assign(state, { preset: preset ?? "", network: describe(settings), otherScheme });
    }
    const link = seating === "chooser" ? preset : undefined;
    for (const [sessionId, slowed] of this.#spectators) {
      if (link !== undefined) impairment.set(sessionId, presetName(link));
      else if (slowed) impairment.clear(sessionId);
      this.#spectators.set(sessionId, link !== undefined);
    }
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
      if ("preset" in condition) this.chosenBy = seat;
      room.configure(condition as Condition);
    }
    if (link !== undefined) room.setLink(seat, parsePlayerLink(link));
  }
}
