import { randomInt } from "node:crypto";
import { type Client, matchMaker, Room, type RoomException } from "@colyseus/core";
import { customAlphabet } from "nanoid";
import { z } from "zod";
import { LagroomError, quote } from "../../core/error.ts";
import { parse } from "../../core/parse.ts";
import { asRefusal, endRoom, type LagroomPlugin } from "../../core/plugin.ts";
import { Random } from "../../core/random.ts";
import { ImpairmentPlugin, type Link, nominalDelays, parseLink } from "../../impairment/index.ts";
import { SCHEMES } from "../../netcode/policies/index.ts";
import type { GameState } from "../../schema/game.ts";
import { MESSAGE } from "../../schema/messages.ts";
import { NETCODES } from "../../schema/shared.ts";
import { OVER_LIMIT } from "../../plugins/guard/plugin.ts";
import { MotionPlugin } from "../../plugins/motion/plugin.ts";
import type { Player } from "../../plugins/motion/player.ts";
import { refuse } from "../../plugins/guard/refusals.ts";
import { Bots } from "./bots.ts";
import { Capacity } from "./capacity.ts";
import { Choices, choiceSchema } from "./choices.ts";
import { type Deployment, parseDeployment } from "./deployment.ts";
import { resumeInLobby } from "./restart.ts";
import { parseJoin, Seating } from "./seating.ts";
import { amend, type Condition, type GameDefinition, settle, type Settings } from "./settings.ts";
import { type TrialFields, Trials } from "./trials.ts";

/** Motion drives the patches. This only carries other changes while nobody moves. */
const BACKSTOP_MS = 1000;
const createOptions = z.looseObject({ bots: z.boolean().default(true), private: z.boolean().default(false) });
const CODE_LENGTH = 6;
/** A room's id is the code that a friend types, so it has no letters that look alike, and no vowels to spell words with. */
const shortCode = customAlphabet("BCDFGHJKMNPQRTVWXYZ346789", CODE_LENGTH);

/** What all our games share: seats, bots, links, reconnects and the round of trials. A game adds only its rules. */
export abstract class GameRoom<State extends GameState = GameState, Rules extends object = object> extends Room<{
  state: State;
}> {
  readonly impairment: ImpairmentPlugin;
  readonly motion: MotionPlugin;
  readonly trials: Trials;
  settings!: Settings<Rules>;
  readonly #own: LagroomPlugin[] = [];
  readonly #capacity = new Capacity();
  readonly #bots = new Bots(this as Room, this.#capacity);
  readonly #seating: Seating;
  #condition: Condition = { seed: randomInt(2 ** 31) };
  #deployment!: Deployment;
  #choices!: Choices;
  #wantsBots = false;

  constructor(
    readonly game: GameDefinition<Rules>,
    state: State,
  ) {
    super();
    (this as Room).state = state;
    state.game = game.name;
    this.patchRate = BACKSTOP_MS;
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

  /** Called once, from `onCreate`. Register the game's messages and bodies here. */
  protected abstract setUpRoom(): void;
  /** Called as each countdown starts. */
  protected abstract setUpTrial(random: Random): void;
  /** Called at each tick of a trial. End the trial with `trials.finish`. */
  protected stepTrial?(nowMs: number): void;
  protected abstract trialFields(): TrialFields;
  /** `settings` has changed. */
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
    const condition = amend(this.#condition, change);
    const settings = settle(this.game, condition, this.#choices.chosenBy);
    const changed = (key: "seats" | "rules"): boolean =>
      JSON.stringify(settings[key]) !== JSON.stringify(this.settings[key]);
    if (this.trials.running && (changed("seats") || changed("rules")))
      throw new LagroomError("Seats and rules cannot change during a trial.");
    if (this.motion.players.some(({ seat }) => seat > settings.seats))
      throw new LagroomError(`More than ${settings.seats} seats are taken.`);
    const { state } = this as GameRoom;
    [this.#condition, this.settings] = [condition, settings];
    this.impairment.reseed(settings.seed);
    state.shared.netcode = NETCODES.indexOf(settings.netcode);
    state.shared.scheme = SCHEMES.indexOf(settings.scheme);
    const { schemes, adaptiveSamplesPerFrame = 1 } = this.game;
    const ours = settings.netcode === "adaptive" && settings.scheme === schemes.adaptive;
    this.motion.setSamplesPerFrame(Math.max(this.#deployment.samplesPerFrame, ours ? adaptiveSamplesPerFrame : 1));
    state.seats = settings.seats;
    this.#choices.publish();
    for (const { seat } of this.motion.players) this.#link(seat);
    this.onConfigure?.();
    this.motion.patchSoon();
    void this.#seating.update();
  }

  /** Gives one seat another link, until the next change of preset or links. */
  setLink(seat: number, link: Link): void {
    const links = this.settings.links.map((other) => other ?? "clean");
    if (!links[seat - 1]) throw new LagroomError(`There is no seat ${seat}. Choose from 1 to ${links.length}.`);
    this.configure({ links: links.with(seat - 1, parseLink(link)) });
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
    // Colyseus's own ids are longer. After a restart under `devMode` it gives the room its old code.
    const restarted = this.roomId.length === CODE_LENGTH;
    if (!restarted)
      do this.roomId = shortCode();
      while (await matchMaker.getRoomById(this.roomId));
    for (const plugin of this.#own) plugin.attachTo(this);
    resumeInLobby(this, this.motion, this.#bots);
    this.plugins = { ...Object.fromEntries(this.#own.map((plugin) => [plugin.pluginName, plugin])), ...this.plugins };
    (this as GameRoom).state.bots = deployment.fillSeat !== undefined;
    this.#wantsBots = asked.bots;
    if (asked.private) this.#seating.unlist();
    this.settings = settle(this.game, this.#condition);
    this.#listen();
    this.#admitBots();
    this.setUpRoom();
    this.configure(condition);
    await this.#seating.update();
    // Colyseus is about to reserve a place for each former client, spectators too. The first return sets the limit again.
    if (restarted) this.maxClients = Infinity;
  }

  override onJoin(client: Client, options?: unknown): void {
    const { name, link } = parseJoin(options);
    const player = this.motion.playerOf(client);
    if (player) {
      Object.assign(player.state, { name: name || `Player ${player.seat}`, bot: this.#bots.has(client) });
      this.#link(player.seat);
      this.trials.seated(player);
    }
    if (link !== undefined) this.#choices.make(this.#seated(client).seat, { link });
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
    // Those before a join are passed on to the client that caused them.
    if (!["onCreate", "onAuth", "onJoin"].includes(method)) endRoom(this, error);
    else throw asRefusal(error.cause);
  }

  /** Follows a change of who is here. */
  #refresh(): void {
    this.#choices.appoint();
    this.#fill();
    void this.#seating.update();
    this.motion.patchSoon();
  }

  /** Puts bots in the empty seats, if they are wanted, or waits for some. */
  #fill(): void {
    const { fillSeat } = this.#deployment;
    const bots = this.#bots;
    const seats = bots.unclaimed(this.#seating.emptySeats);
    const watched = [...this.clients, ...this.motion.players.map(({ client }) => client)].some((it) => !bots.has(it));
    const wanted = fillSeat !== undefined && this.#wantsBots && watched && seats.length > 0;
    const busy = ((this as GameRoom).state.botsBusy = wanted && !this.#capacity.hasBots(seats.length));
    if (busy) this.#capacity.awaitBots(() => this.#fill());
    else if (wanted) void bots.add(seats, fillSeat, this.settings.seed, () => this.#seating.update());
  }

  #link(seat: number): void {
    const { client, state } = this.motion.player(seat)!;
    const link = this.settings.links[seat - 1];
    if (link === undefined) this.impairment.clear(client.sessionId);
    else this.impairment.set(client.sessionId, link);
    const { upMs, downMs } = nominalDelays(link !== undefined && this.settings.netcode === "reference" ? link : {});
    Object.assign(state, { upMs: Math.round(upMs), downMs: Math.round(downMs) });
  }

  #listen(): void {
    const { motion, trials } = this;
    motion.events.on("tick", (nowMs) => trials.tick(nowMs));
    this.onMessage("*", (client, type) =>
      refuse(client, { reason: "unknown-message", message: `This room has no message ${quote(type)}.` }),
    );
    motion.onMessage(MESSAGE.ready, z.boolean(), (client, ready) => {
      if (!trials.running) this.#seated(client).state.ready = ready;
    });
    motion.onMessage(MESSAGE.bots, z.undefined(), (client) => {
      this.#seated(client);
      if (!this.#deployment.fillSeat) throw new LagroomError("This server has no bots.");
      this.#wantsBots = true;
      this.#refresh();
    });
    motion.onMessage(MESSAGE.choose, choiceSchema, (client, chosen) =>
      this.#choices.make(this.#seated(client).seat, chosen),
    );
  }

  #seated(client: Client): Player {
    const player = this.motion.playerOf(client);
    if (!player) throw new LagroomError("A spectator cannot do that.");
    return player;
  }

  /** The deployment's `onAuth` guards people. Our own bots have no credentials to show it. */
  #admitBots(): void {
    const { onAuth } = this;
    this.onAuth = (client, options: unknown, context) =>
      this.#bots.has(client) || onAuth.call(this, client, options, context);
  }
}
