import { definePlugins, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { AuthorityPlugin, SharedState } from "colyseus-lagroom";

const CatchState = schema({ shared: t.ref(SharedState), catches: t.uint16().default(0) }, "CatchState");

export class CatchRoom extends Room {
  override state = new CatchState();
  override plugins = definePlugins([new AuthorityPlugin()]);

  override onCreate(): void {
    this.plugins.authority.add("ball", { position: { x: 0, y: 0.9, z: 0 } });
    this.plugins.authority.on("catch", () => this.state.catches++);
  }
}
