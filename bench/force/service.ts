// A mock of Haply's service, as its documents describe it, with an Inverse3 whose handle is held by a hand.
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { WebSocketServer } from "ws";
import { add, addScaled, scale, sub, vec, type Vec3, ZERO } from "../../schema/vector.ts";

/** A relaxed hand and the handle together: a mass, on a spring and a damper to where the person wants it. */
export const HAND = { massKg: 0.4, dampingNspm: 4, stiffnessNpm: 200 };

const DEVICE_ID = "049D";
/** Where the handle rests, in the service's axes: x to the right, y away from the person, and z up. */
const REST = vec(0, -0.12, 0.15);
const STEP_MS = 0.25;

const ofPerson = ({ x, y, z }: Vec3): Vec3 => vec(x, z, -y);
const ofService = ({ x, y, z }: Vec3): Vec3 => vec(x, -z, y);

/** Its fields are in the person's axes, with y up, and from where the handle rests. */
export class MockService {
  goal = ZERO;
  /** A force on the hand from outside, such as a knock. */
  knock = ZERO;
  at = ZERO;
  /** The device keeps the last force that it was sent, which is the worst that a real one could do. */
  force = ZERO;
  readonly commands: { atMs: number; force: Vec3; at: Vec3 }[] = [];
  status = { calibrated: true, in_use: true, power_supply: true, ready: true, started: true };
  plugged = true;
  #velocity = ZERO;
  #nowMs = performance.now();

  constructor(readonly version: "3.1" | "3.5" = "3.5") {}

  /** What it sends on connecting. */
  inventory(): string {
    return this.#state({ config: { type: "inverse3", handedness: "right" } });
  }

  /** Takes a command, and returns the state. It reads only its own version's key, and throws if that is malformed. */
  answer(text: string): string {
    const [{ device_id, commands }] = JSON.parse(text).inverse3;
    const given = commands.set_cursor_force[this.version === "3.1" ? "values" : "vector"];
    if (device_id !== DEVICE_ID || ![given?.x, given?.y, given?.z].every(Number.isFinite))
      throw new Error(`Version ${this.version} of the service cannot read ${text}`);
    this.#move();
    this.force = ofPerson(given);
    this.commands.push({ atMs: this.#nowMs, force: this.force, at: this.at });
    return this.#state({});
  }

  /** Listens on a free port of the loopback interface, and answers each message after about a millisecond. */
  async listen(): Promise<{ port: number; connections(): number; close(): void }> {
    const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    await once(server, "listening");
    let connections = 0;
    server.on("connection", (socket) => {
      connections++;
      socket.send(this.inventory());
      socket.on("message", (data) => setTimeout((state) => socket.send(state), 1, this.answer(String(data))));
    });
    const close = (): void => {
      for (const socket of server.clients) socket.terminate();
      server.close();
    };
    return { port: (server.address() as AddressInfo).port, connections: () => connections, close };
  }

  #move(): void {
    for (const nowMs = performance.now(); this.#nowMs < nowMs;) {
      const stepMs = Math.min(STEP_MS, nowMs - this.#nowMs);
      const muscle = addScaled(scale(sub(this.goal, this.at), HAND.stiffnessNpm), this.#velocity, -HAND.dampingNspm);
      this.#velocity = addScaled(this.#velocity, add(add(muscle, this.force), this.knock), stepMs / 1000 / HAND.massKg);
      this.at = addScaled(this.at, this.#velocity, stepMs / 1000);
      this.#nowMs = stepMs < STEP_MS ? nowMs : this.#nowMs + STEP_MS;
    }
  }

  #state(more: object): string {
    const state = { cursor_position: add(REST, ofService(this.at)), cursor_velocity: ofService(this.#velocity) };
    const device = Object.assign({ device_id: DEVICE_ID, state, status: this.status }, more);
    return JSON.stringify({ session_id: 7, inverse3: this.plugged ? [device] : [] });
  }
}
