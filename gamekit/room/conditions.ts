import { randomInt } from "node:crypto";
import { LagroomError } from "../../core/error.ts";
import { parseLink } from "../../impairment/parse.ts";
import type { ImpairmentPlugin } from "../../impairment/plugin.ts";
import type { Link } from "../../impairment/profile.ts";
import { nominalDelays } from "../../impairment/scenario.ts";
import { SCHEME_NAMES } from "../../netcode/policies/index.ts";
import type { MotionPlugin } from "../../plugins/motion/plugin.ts";
import { type GameState, NETCODES } from "../../schema/game.ts";
import { amend, type Condition, type GameRoomConfig, settle, type Settings } from "./settings.ts";
import type { Trials } from "./trials.ts";

/** As much of `GameRoom` as is needed here. */
interface ConditionedRoom<Rules extends object> {
  state: GameState;
  game: GameRoomConfig<Rules>;
  motion: MotionPlugin;
  impairment: ImpairmentPlugin;
  trials: Trials;
}

/** Keeps the condition under which a room is played, and passes it on to the state, the plugins and the links. */
export class RoomCondition<Rules extends object> {
  settings: Settings<Rules>;
  /** The condition as it was given, without defaults, so that a default can follow a later change. */
  #given: Condition = { seed: randomInt(2 ** 31) };

  /** `leastSamplesPerFrame` is the deployment's `samplesPerFrame`, below which no netcode goes. */
  constructor(
    readonly room: ConditionedRoom<Rules>,
    readonly leastSamplesPerFrame: number,
  ) {
    this.settings = settle(room.game, this.#given);
  }

  /** A bad change throws, and nothing changes. `chosenBy` is the seat that chose the preset, or 0. */
  change(change: Condition, chosenBy: number): void {
    const { state, game, motion, impairment, trials } = this.room;
    const given = amend(this.#given, change);
    const settings = settle(game, given, chosenBy);
    const changed = (key: "seats" | "rules"): boolean =>
      JSON.stringify(settings[key]) !== JSON.stringify(this.settings[key]);
    if (trials.running && (changed("seats") || changed("rules")))
      throw new LagroomError("Seats and rules cannot change during a trial.");
    if (motion.players.some(({ seat }) => seat > settings.seats))
      throw new LagroomError(`More than ${settings.seats} seats are taken.`);
    [this.#given, this.settings] = [given, settings];
    impairment.reseed(settings.seed);
    state.seats = settings.seats;
    this.#applyNetcode();
    for (const { seat } of motion.players) this.applyLink(seat);
  }

  /** The seats' present links, with one of them replaced. */
  linksWith(seat: number, link: Link): Link[] {
    const links = this.settings.links.map((other) => other ?? "clean");
    if (!links[seat - 1]) throw new LagroomError(`There is no seat ${seat}. Choose from 1 to ${links.length}.`);
    return links.with(seat - 1, parseLink(link));
  }

  /** Puts a seat's link on the connection of the player who sits there. */
  applyLink(seat: number): void {
    const { motion, impairment } = this.room;
    const { client, state } = motion.player(seat)!;
    const link = this.settings.links[seat - 1];
    if (link === undefined) impairment.clear(client.sessionId);
    else impairment.set(client.sessionId, link);
    const { upMs, downMs } = nominalDelays(link !== undefined && motion.shared.netcode.configuredDelays ? link : {});
    Object.assign(state, { upMs: Math.round(upMs), downMs: Math.round(downMs) });
  }

  #applyNetcode(): void {
    const { state, game, motion } = this.room;
    const { netcode, scheme } = this.settings;
    const { scheme: ownScheme, samplesPerFrame = 1, grabPolicy: _, ...options } = game.netcodes[netcode];
    state.netcode = NETCODES.indexOf(netcode);
    state.shared.scheme = SCHEME_NAMES.indexOf(scheme);
    motion.setNetcode(options);
    motion.setSamplesPerFrame(Math.max(this.leastSamplesPerFrame, scheme === ownScheme ? samplesPerFrame : 1));
  }
}
