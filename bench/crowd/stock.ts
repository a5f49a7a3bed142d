// A crowd in stock Colyseus, written as its docs teach: float32 poses in the state, and a `StateView` for each client.
import { type Client, Room } from "@colyseus/core";
import { Encoder, schema, StateView, t } from "@colyseus/schema";
import { recordOf } from "../../loadtest/load/tally.ts";
import { AXES, copyPose, type FlatAvatar, PARTS, STOCK_HZ } from "../cost/flat.ts";

export const VIEW_M = 10;
const VIEW_MS = 500;

const Pose = schema(
  recordOf(AXES, () => t.float32()),
  "CrowdPose",
);
const Player = schema({ head: t.ref(Pose), left: t.ref(Pose), right: t.ref(Pose) }, "CrowdPlayer");
const State = schema({ players: t.map(Player).view() }, "ViewState");

export class ViewRoom extends Room {
  override state = new State();
  override patchRate = 1000 / STOCK_HZ;

  static enlargeBuffers(): void {
    Encoder.BUFFER_SIZE = 2 ** 22;
  }

  override onCreate(): void {
    this.onMessage("pose", (client, avatar: FlatAvatar) => {
      const player = this.state.players.get(client.sessionId)!;
      for (const part of PARTS) copyPose(player[part], avatar[part]);
    });
    this.clock.setInterval(() => this.clients.forEach((client) => this.#look(client)), VIEW_MS);
  }

  override onJoin(client: Client): void {
    this.state.players.set(client.sessionId, new Player());
    client.view = new StateView();
  }

  override onLeave(client: Client): void {
    this.state.players.delete(client.sessionId);
  }

  #look({ sessionId, view }: Client): void {
    const own = this.state.players.get(sessionId)!;
    const { x, z } = own.head;
    this.state.players.forEach((player) => {
      const near = player !== own && Math.hypot(player.head.x - x, player.head.z - z) < VIEW_M;
      if (near !== view!.has(player)) view![near ? "add" : "remove"](player);
    });
  }
}
