import { definePlugins, Room } from "@colyseus/core";
import { AuthorityPlugin } from "colyseus-lagroom";
import { ImpairmentPlugin } from "colyseus-lagroom/impairment";
import { MyRoomState } from "./schema/MyRoomState.ts";

export class MyRoom extends Room {
  override maxClients = 8;
  override state = new MyRoomState();
  override plugins = definePlugins([new AuthorityPlugin(), new ImpairmentPlugin({ panel: true })]);

  override onCreate(): void {
    const { authority } = this.plugins;
    authority.add("crate", { position: { x: 0, y: 0.3, z: 0 } });
    authority.add("ball", { position: { x: 0, y: 0.7, z: 0 } });
    authority.on("catch", () => this.state.catches++);
  }
}
