// A plain room with AuthorityPlugin in virtual time, and players who record every frame that they are drawn.
import type { Room } from "@colyseus/core";
import type { Bodies, BodyView, GameView, Input, RapierScene, Session } from "../../client/net/index.ts";
import { type Cancel, scheduler } from "../../core/scheduler.ts";
import { type Bot, FRAME_MS } from "../../gamekit/bots/bot.ts";
import type { ImpairmentPlugin, Profile } from "../../impairment/index.ts";
import type { AuthorityPlugin, BodyOptions } from "../../index.ts";
import type { VirtualTime } from "../../loadtest/index.ts";
import { type Bounds, distance, vec } from "../../schema/vector.ts";
import { type Build, type Library, loadLibrary } from "./library.ts";

export const FLOOR: Bounds = { min: vec(-90, -1, -90), max: vec(90, 0, 90) };
/** Clients have measured their links and sized their buffers after this long. */
const WARM_UP_MS = 5000;

/** One drawn frame. Its `nowMs` is virtual time, which all players share, so no figure rests on the netcode's clock. */
export interface Frame extends GameView {
  input: Input;
  /** The processor time of this frame and of the messages that came since the last. It is 0 unless the court is timed. */
  cpuMs: number;
}

export interface CourtOptions {
  build: Build;
  scene: RapierScene;
  /** Seeds the links. Default 1. */
  seed?: number;
  timed?: boolean;
}

type CourtRoom = Room & { plugins: { authority: AuthorityPlugin; impairment: ImpairmentPlugin } };

/** Processor time counts other threads, and the clock counts other processes, so the lesser is nearer the truth. */
function cpuMsOf(work: () => void): number {
  const [cpu, start] = [process.cpuUsage(), process.hrtime.bigint()];
  work();
  const clockMs = Number(process.hrtime.bigint() - start) / 1e6;
  const { user, system } = process.cpuUsage(cpu);
  return Math.min(clockMs, (user + system) / 1000);
}

export class Player {
  /** A grab that the server refuses loses its holder in these frames. */
  frames: Frame[] = [];
  receivedBytes = 0;
  readonly stop: Cancel;
  #cpuMs = 0;

  constructor(
    readonly session: Session,
    bodies: Bodies,
    public bot: Bot,
    readonly link: Profile,
    timed: boolean,
  ) {
    const run = (work: () => void): void => void (timed ? (this.#cpuMs += cpuMsOf(work)) : work());
    const { events } = session.room.connection;
    const { onmessage } = events;
    events.onmessage = (event: { data: ArrayBuffer }) => {
      this.receivedBytes += event.data.byteLength;
      run(() => onmessage?.(event));
    };
    session.events.on("refused", ({ act }) => {
      for (const frame of this.frames) for (const body of frame.bodies) if (act && body.claim === act) body.holder = 0;
    });
    const blank = { seat: session.seat, phase: "playing" as const, trial: 0, elapsedS: 0, players: [] };
    const frame = (nowMs: number): void => {
      const input = this.bot.act(this.frames.at(-1) ?? { ...blank, nowMs, avatars: [], bodies: [] });
      let drawn!: Pick<GameView, "bodies" | "avatars">;
      run(() => {
        session.begin(nowMs, input);
        drawn = { bodies: bodies.update(input), avatars: session.avatars() };
        session.end();
      });
      // The frames are copied, since a client may use its views again.
      this.frames.push({ ...blank, ...structuredClone(drawn), nowMs, input, cpuMs: this.#cpuMs });
      this.#cpuMs = 0;
    };
    // No two headsets draw in step.
    this.stop = scheduler.every(FRAME_MS, frame, performance.now() + ((session.seat * 0.618) % 1) * FRAME_MS);
  }

  get seat(): number {
    return this.session.seat;
  }

  get seen(): Frame {
    return this.frames.at(-1)!;
  }
}

export class Court {
  readonly players: Player[] = [];
  readonly #ids = new Set<string>();

  private constructor(
    readonly time: VirtualTime,
    readonly room: CourtRoom,
  ) {}

  /** Seats one player for each bot, from seat 1, and waits until their clients have settled. */
  static async open(options: CourtOptions, seats: { bot: Bot; link: Profile }[]): Promise<Court> {
    const library = await loadLibrary(options.build);
    const physics = await library.rapierPhysics(options.scene);
    const time = await library.VirtualTime.start({ court: roomFor(library, options) });
    let court: Court | undefined;
    for (const { bot, link } of seats) {
      const room = await time.wait(time.client().joinOrCreate("court", { link }));
      court ??= new Court(time, time.room<CourtRoom>(room.roomId));
      const session = await time.wait(library.Session.open(room));
      court.players.push(new Player(session, new library.Bodies(session, physics), bot, link, options.timed ?? false));
    }
    await time.advance(WARM_UP_MS);
    return court!;
  }

  get authority(): AuthorityPlugin {
    return this.room.plugins.authority;
  }

  /** Long enough for an act to reach every screen, and for the answer to it to come back. */
  get newsMs(): number {
    return 4 * Math.max(...this.players.map(({ link }) => (link.delayMs ?? 0) + (link.jitterMs ?? 0))) + 300;
  }

  /** Adds a body, or takes it from whoever has it, and waits until every screen draws it in its place. */
  async put(id: string, options: BodyOptions): Promise<void> {
    const { position, rotation } = options;
    if (this.#ids.has(id)) this.authority.place(id, { position, rotation });
    else this.authority.add(id, options);
    this.#ids.add(id);
    const there = (body: BodyView): boolean =>
      body.id === id && body.mode === "rest" && distance(body.pose.position, position) < 0.001;
    await this.time.until(() => this.players.every(({ seen }) => seen.bodies.some(there)));
  }

  /** Stops a player's link both ways for a time. */
  outage({ session, link }: Player, forMs: number): void {
    const steps = [{ link, forMs: 1 }, { outage: true as const, forMs }, { link }];
    this.room.plugins.impairment.set(session.room.sessionId, { steps });
  }

  /** Runs until `done` holds or `limitMs` has passed. */
  async within(limitMs: number, done: () => unknown): Promise<void> {
    const endMs = this.time.nowMs + limitMs;
    await this.time.until(() => done() || this.time.nowMs >= endMs, limitMs + 100);
  }

  /** Returns each player's frames so far, and starts afresh from the last. */
  take(): Frame[][] {
    return this.players.map((player) => player.frames.splice(0, Infinity, player.seen));
  }

  async close(): Promise<void> {
    for (const player of this.players) player.stop();
    await this.time.stop();
    // The release's virtual time clears only its own scheduler.
    scheduler.clear();
  }
}

function roomFor(library: Library, { build, seed = 1 }: CourtOptions): new () => Room {
  const { Room, definePlugins, schema, t, SharedState, AuthorityPlugin, ImpairmentPlugin, MotionPlugin } = library;
  const CourtState = schema({ shared: t.ref(SharedState) }, "CourtState");
  return class extends Room {
    override state = new CourtState();
    override plugins = definePlugins([
      new ImpairmentPlugin({ seed, playersChoose: true }),
      new MotionPlugin(),
      new AuthorityPlugin(),
    ]);

    override onCreate(): void {
      if (build === "reference") this.plugins.motion.setNetcode(library.REFERENCE);
    }
  };
}
