import { type Client, matchMaker, Room, type RoomException } from "@colyseus/core";
import { z } from "zod";
import { LagroomError } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import { asRefusal, endRoom, type LagroomPlugin } from "../../core/plugin.ts";
import { Random } from "../../core/random.ts";
import { ImpairmentPlugin } from "../../impairment/plugin.ts";
import type { Link } from "../../impairment/profile.ts";
import { DatagramPlugin } from "../../plugins/datagrams/plugin.ts";
import { OVER_LIMIT } from "../../plugins/guard/plugin.ts";
import type { Player } from "../../plugins/motion/player.ts";
import { MotionPlugin } from "../../plugins/motion/plugin.ts";
import type { GameState } from "../../schema/game.ts";
import { Bots } from "./bots.ts";
import { Capacity } from "./capacity.ts";
import { Choices } from "./choices.ts";
import { assignCode, hasCode } from "./code.ts";
import { RoomCondition } from "./conditions.ts";
import { type Deployment, parseDeployment } from "./deployment.ts";
import { BotFilling } from "./filling.ts";
import { handleMessages, seatedPlayer } from "./messages.ts";
import type { GameNetcode } from "./netcodes.ts";
import { resumeInLobby } from "./restart.ts";
import { parseJoin, Seating } from "./seating.ts";
import type { Condition, GameRoomConfig, Settings } from "./settings.ts";
import { type TrialFields, Trials } from "./trials.ts";

/** A game's changes of state go with its frames, unless it sets a `patchRate` of its own. This slow rate marks that it has not. */
const IDLE_PATCH_MS = 1000;
/** From the first join on, the ticks do all that Colyseus's timer did, which would only wake the process. */
const UNUSED_PATCH_MS = 60_000;
const createOptions = z.looseObject({ bots: z.boolean().default(true), private: z.boolean().default(false) });

/** The base of a game's room. It leads Colyseus's hooks to the parts that all games share, and a game adds its rules. */
export abstract class GameRoom<State extends GameState = GameState, Rules extends object = object> extends Room<{
  state: State;
}> {
  /** `defineGame` sets this, and subclasses inherit it. @internal */
  static gameName: string | undefined;

  readonly game: GameRoomConfig<Rules> & { name: string };
  readonly impairment: ImpairmentPlugin;
  readonly motion: MotionPlugin;
  readonly trials: Trials;
  readonly #own: LagroomPlugin[] = [];
  readonly #capacity = new Capacity();
  readonly #bots = new Bots(this as Room, this.#capacity);
  readonly #seating: Seating;
  #condition!: RoomCondition<Rules>;
  #deployment!: Deployment;
  #choices!: Choices;
  #filling!: BotFilling;

  constructor(game: GameRoomConfig<Rules>, state: State) {
    super();
    const name = new.target.gameName ?? game.name;
    if (name === undefined)
      throw new LagroomError(
        `${new.target.name} has no game. Give it to defineGame as \`room\`, and import that definition.`,
      );
    this.game = { ...game, name };
    (this as Room).state = state;
    state.game = name;
    this.patchRate = IDLE_PATCH_MS;
    const { tickHz, bounds, tracks, limitS, countdownS = 3 } = game;
    this.impairment = this.use(new ImpairmentPlugin());
    const seatFor = (client: Client, options: unknown): number => this.#seating.seatFor(client, options);
    this.motion = this.use(new MotionPlugin({ seats: game.seats.max, tickHz, bounds, tracks, seatFor }));
    this.#seating = new Seating(this as Room, this.motion, this.#bots);
    this.trials = new Trials(state, this.motion, {
      countdownS,
      limitS,
      inPlace: (player) => this.inPlace?.(player) ?? true,
      setUp: () => this.setUpTrial(new Random(this.settings.seed).fork(`trial ${state.trial}`)),
      step: this.stepTrial?.bind(this),
      fields: () => this.trialFields(),
    });
  }

  /** The room's condition, checked and with its defaults. It is there from `onCreate` on. */
  get settings(): Settings<Rules> {
    return this.#condition.settings;
  }

  /** The options of the netcode that is in force. */
  protected get netcode(): GameNetcode {
    return this.game.netcodes[this.settings.netcode];
  }

  /** Called once, from `onCreate`. Register the game's messages and bodies here. */
  protected abstract setUpRoom(): void;
  /** Called as each countdown starts. */
  protected abstract setUpTrial(random: Random): void;
  /** Called at each tick of a trial. End the trial with `trials.finish`. */
  protected stepTrial?(nowMs: number): void;
  protected abstract trialFields(): TrialFields;
  /** Called when `settings` has changed. */
  protected onConfigure?(): void;
  /** Whether a ready player is in place for the start. Default: yes. */
  protected inPlace?(player: Player): boolean;

  /** A player has left a running trial, and no bot will take over. By default the trial ends, not completed. */
  protected onSeatEmptied(_seat: number): void {
    this.trials.finish(false);
  }

  /** Adds a plugin of the game's own. A subclass's `plugins` field cannot displace it. */
  protected use<Plugin extends LagroomPlugin>(plugin: Plugin): Plugin {
    this.#own.push(plugin);
    return plugin;
  }

  /** Changes the room's condition, keeping what `change` does not name. A bad one throws, and nothing changes. */
  configure(change: Condition): void {
    this.#condition.change(change, this.#choices.chosenBy);
    this.#choices.publish();
    this.onConfigure?.();
    this.motion.patchSoon();
    void this.#seating.update();
  }

  /** Gives one seat another link, until the next change of preset or links. */
  setLink(seat: number, link: Link): void {
    this.configure({ links: this.#condition.linksWith(seat, link) });
  }

  override async onCreate(options: Record<string, unknown>): Promise<void> {
    // Colyseus merges the creating client's options into the deployment's, so the deployment's are read at the source.
    const defined = (matchMaker.getHandler(this.roomName).options ?? {}) as Record<string, unknown>;
    const extended = (Object.getPrototypeOf(this) as GameRoom).onCreate !== GameRoom.prototype.onCreate;
    const deployment = (this.#deployment = parseDeployment(this.roomName, defined, extended));
    const asked = parse("room options", createOptions, options);
    this.#choices = new Choices(this as GameRoom, deployment.playersChoose);
    const condition = this.#choices.atCreation(asked, defined);

    this.#capacity.attachTo(this);
    this.#capacity.admit(deployment.maxRooms, deployment.maxBots, options);
    const restarted = hasCode(this);
    if (!restarted) await assignCode(this);
    if (deployment.datagrams) this.use(new DatagramPlugin(deployment.datagrams));
    for (const plugin of this.#own) plugin.attachTo(this);
    resumeInLobby(this, this.motion, this.#bots);
    this.plugins = { ...Object.fromEntries(this.#own.map((plugin) => [plugin.pluginName, plugin])), ...this.plugins };
    if (asked.private) this.#seating.unlist();
    this.#condition = new RoomCondition<Rules>(this as GameRoom<GameState, Rules>, deployment.samplesPerFrame);
    this.#filling = new BotFilling(this as GameRoom, this.#seating, deployment.fillSeat, asked.bots);
    this.motion.chore((nowMs) => (this.trials.tick(nowMs), this.trials.timed));
    const askForBots = (): void => {
      this.#filling.ask();
      this.#refresh();
    };
    handleMessages(this, { motion: this.motion, trials: this.trials, choices: this.#choices, askForBots });
    this.#bots.exemptFromAuth();
    this.setUpRoom();
    this.motion.patchesWithFrames = this.patchRate === IDLE_PATCH_MS;
    this.configure(condition);
    await this.#seating.update();
    // Colyseus is about to reserve a place for each former client, spectators too. The first to return restores the limit.
    if (restarted) this.maxClients = Infinity;
  }

  override onJoin(client: Client, options?: unknown): void {
    const { name, link } = parseJoin(options);
    if (this.patchRate === IDLE_PATCH_MS && this.motion.patchesWithFrames) this.patchRate = UNUSED_PATCH_MS;
    const player = this.motion.playerOf(client);
    if (player) {
      Object.assign(player.state, { name: name || `Player ${player.seat}`, bot: this.#bots.has(client) });
      this.#condition.applyLink(player.seat);
      this.trials.seated(player);
    }
    if (link !== undefined) this.#choices.make(seatedPlayer(this.motion, client).seat, { link });
    if (!player) this.#choices.addSpectator(client.sessionId);
    this.#refresh();
  }

  override onDrop(client: Client, code?: number): void {
    if (this.#bots.has(client) || (code ?? 0) >= OVER_LIMIT) return;
    this.#seating.keep(client, this.#deployment.reconnectS);
  }

  override onLeave(client: Client): void {
    const player = this.motion.playerOf(client);
    const lost = this.#seating.release(client);
    this.#bots.remove(client.sessionId);
    this.#choices.forget(client.sessionId);
    this.#refresh();
    if (!player || !this.trials.running || this.#bots.unclaimed([player.seat]).length === 0) return;
    this.onSeatEmptied(player.seat);
    const { state } = this as GameRoom;
    if (state.phase === "results" && !state.completed)
      state.whyStopped = `${player.state.name} ${lost ? "lost the connection, and did not come back" : "left"}.`;
  }

  override onUncaughtException(error: RoomException, method: string): void {
    // An error in creating or joining the room goes to the client that caused it. Any other ends the room.
    if (!["onCreate", "onAuth", "onJoin"].includes(method)) endRoom(this, error);
    else throw asRefusal(error.cause);
  }

  /** Brings the chooser, the bots and matchmaking up to date with who is in the room. */
  #refresh(): void {
    this.#choices.appoint();
    this.#filling.fill();
    void this.#seating.update();
    this.motion.patchSoon();
  }
}
