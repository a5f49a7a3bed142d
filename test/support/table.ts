// A bare room with AuthorityPlugin, and scripted players who record what they are shown.
import { definePlugins, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { Bodies, rapierPhysics, Session } from "../../client/net/index.ts";
import { scheduler } from "../../core/scheduler.ts";
import { REFERENCE } from "../../gamekit/room/netcodes.ts";
import { ImpairmentPlugin } from "../../impairment/index.ts";
import { AuthorityPlugin, SharedState } from "../../index.ts";
import { VirtualTime } from "../../loadtest/index.ts";
import { MotionPlugin } from "../../plugins/motion/plugin.ts";
import { IDENTITY } from "../../schema/pose.ts";
import { add, distance, scale, sub, vec } from "../../schema/vector.ts";

export const BAD_LINK = { delayMs: 200, jitterMs: 25, burst: { holdMs: 30, chance: 0.2 } };
export const LOSSY_LINK = { delayMs: 50, loss: { rate: 0.05, burstMs: 200 } };
export const RADIUS_M = 0.1;
export const WALL_X = 6;

const TableState = schema({ shared: t.ref(SharedState) }, "TableState");

export class TableRoom extends Room {
  state = new TableState();
  canGrab = (_request) => true;
  plugins = definePlugins([
    new ImpairmentPlugin(),
    new AuthorityPlugin({ canGrab: (request) => this.canGrab(request) }),
  ]);
  onJoin(client, { link }) {
    if (link) this.plugins.impairment.set(client.sessionId, link);
  }
  onDrop(client) {
    this.allowReconnection(client, 30).catch(() => {});
  }
}

export const physics = await rapierPhysics({
  boxes: [
    { min: vec(-50, -1, -50), max: vec(50, 0, 50) },
    { min: vec(WALL_X, 0, -50), max: vec(WALL_X + 1, 10, 50) },
  ],
  shapes: {
    ball: { form: RADIUS_M, spinDamping: 6 },
    bouncy: { form: RADIUS_M, restitution: 0.8, spinDamping: 6 },
    deck: { form: vec(3, 0.1, 3) },
    block: { form: vec(0.2, 0.2, 0.2), massKg: 0.3 },
  },
});

const pose = (position) => ({ position, rotation: IDENTITY });

export class Puppet {
  frames = [];
  refusals = [];
  grip = false;
  lost = false;
  /** Which hand `hand` and `grip` are. */
  side = "right";
  /** The other hand is left out of the input. */
  oneHanded = false;
  /** No frames run, as in a hidden tab. */
  hidden = false;
  velocity = undefined;
  target = undefined;
  /** The other hand, as `{ hand, grip }`. Without it that hand hangs open. */
  second = undefined;
  /** Runs before each frame. */
  script = undefined;
  hand;
  feet;
  session;

  constructor(session, feet, hz, bodies = new Bodies(session, physics)) {
    Object.assign(this, { session, bodies, feet, hand: add(feet, vec(0, 1.2, 0)) });
    session.events.on("refused", (refusal) => this.refusals.push(refusal));
    const stop = scheduler.every(1000 / hz, (localMs) => {
      if (this.hidden) return;
      this.script?.(localMs);
      const active = {
        pose: pose(this.hand),
        grip: this.grip,
        velocity: this.velocity,
        lost: this.lost,
        target: this.target,
      };
      const input = {
        head: pose(add(this.feet, vec(0, 1.6, 0))),
        [this.side === "left" ? "right" : "left"]: this.oneHanded
          ? undefined
          : { pose: pose(this.second?.hand ?? add(this.feet, vec(0, 0.8, 0))), grip: this.second?.grip },
        [this.side]: active,
      };
      session.begin(localMs, input);
      const drawn = bodies.update(input);
      this.frames.push({
        localMs,
        handAt: this.hand,
        bodies: drawn,
        avatars: session.avatars(),
        ...drawn[0],
        position: drawn[0]?.pose.position,
      });
      session.end();
    });
    session.room.onLeave(stop);
  }

  get seat() {
    return this.session.seat;
  }

  /** The last frame, with the first body's fields. */
  get seen() {
    return this.frames.at(-1);
  }

  /** The holders that it drew, without repeats or the grabs that were refused. */
  get holders() {
    const refused = new Set(this.refusals.map(({ act }) => act));
    const drawn = this.frames.map(({ holder, claim }) => (claim && refused.has(claim) ? 0 : holder));
    return drawn.filter((holder, i) => holder && holder !== drawn[i - 1]);
  }

  get lowestM() {
    return Math.min(...this.frames.map(({ position }) => position.y));
  }

  get largestStepM() {
    return Math.max(...this.frames.slice(1).map(({ position }, i) => distance(position, this.frames[i].position)));
  }

  /** Keeps the hand on the body once it is within `reachM` of the chest, and closes it. */
  catchWithin(reachM, when = (_frame) => true) {
    this.script = () => {
      const { position, mode } = this.seen;
      if (mode !== "flight" || !when(this.seen) || distance(position, add(this.feet, vec(0, 1.2, 0))) > reachM) return;
      if (distance(this.hand, position) < 0.2) [this.grip, this.script] = [true, undefined];
      this.hand = position;
    };
  }

  throwAt(target, flightS = 0.8) {
    this.velocity = add(scale(sub(target, this.hand), 1 / flightS), vec(0, (9.81 * flightS) / 2, 0));
    this.grip = false;
  }
}

export class Table {
  events = [];
  puppets = [];
  /** For those who join from now on. */
  physics = physics;
  time;
  room;

  static async open(Kind = TableRoom) {
    const table = new Table();
    table.time = await VirtualTime.start({ table: Kind });
    return table;
  }

  get authority() {
    return this.room.plugins.authority;
  }

  /** The server's state of the first body. */
  get body() {
    return [...this.room.state.shared.bodies.values()][0];
  }

  async join(x, z, link = BAD_LINK, hz = 72) {
    const sdk = await this.time.wait(this.time.client().joinOrCreate("table", { link }));
    if (!this.room) {
      this.room = this.time.room(sdk.roomId);
      for (const name of ["grab", "catch", "regrip", "release", "drop", "rest", "return"]) {
        this.authority.on(name, ({ seat, body, cause }) =>
          this.events.push({ name, seat, cause, holder: body.holder, mode: body.mode, atMs: this.time.nowMs }),
        );
      }
    }
    const session = await this.time.wait(Session.open(sdk));
    const puppet = new Puppet(session, vec(x, 0, z), hz, new Bodies(session, this.physics));
    this.puppets.push(puppet);
    return puppet;
  }

  /** Adds a body, waits until everyone has measured their link and drawn it, and forgets the frames so far. */
  async put(position, options = {}) {
    this.authority.add("ball", { position, ...options });
    await this.time.advance(5000);
    this.forget();
  }

  /** The same, and has a puppet pick it up. */
  async give(puppet, options = {}) {
    await this.put(puppet.hand, options);
    puppet.grip = true;
    await this.time.until(() => this.puppets.every(({ seen }) => seen.holder === puppet.seat && !seen.claim));
    await this.time.advance(300);
    this.forget();
  }

  /** 0 is the default netcode, and 1 the papers'. */
  useNetcode(netcode) {
    MotionPlugin.of(this.room).setNetcode(netcode === 1 ? REFERENCE : {});
    this.room.state.shared.scheme = netcode;
  }

  forget() {
    for (const puppet of this.puppets) puppet.frames = puppet.frames.slice(-1);
  }

  link(puppet, link) {
    this.room.plugins.impairment.set(puppet.session.room.sessionId, link);
  }

  /** Stops a puppet's link both ways, and then gives it `link`. */
  outage(puppet, forMs, link = BAD_LINK) {
    this.link(puppet, { steps: [{ outage: true, forMs }, { link }] });
  }

  cut(puppet) {
    this.room.clients.get(puppet.session.room.sessionId).ref.terminate();
  }
}

/** Opens a table for each test of a `describe`. */
export function useTable(Kind = TableRoom) {
  const current = { table: undefined };
  beforeEach(async () => (current.table = await Table.open(Kind)));
  afterEach(() => current.table.time.stop());
  return current;
}

export const reasons = ({ refusals }) => refusals.map(({ reason }) => reason);
