import { schema, t } from "@colyseus/schema";
import { definePlugins, Room } from "colyseus";
import { AuthorityPlugin, SharedState } from "colyseus-lagroom";

const BlocksState = schema({ shared: t.ref(SharedState), catches: t.uint16().default(0) }, "BlocksState");

export class BlocksRoom extends Room {
  state = new BlocksState();
  plugins = definePlugins([new AuthorityPlugin()]);

  onCreate(): void {
    const { authority } = this.plugins;
    authority.add("ball", { position: { x: 0, y: 0.12, z: 1 }, policy: "no-taking" });
    for (let row = 0; row < 4; row++) {
      for (let column = 0; column < 4 - row; column++) {
        const position = { x: (column - (3 - row) / 2) * 0.22, y: 0.1 + row * 0.2, z: -1 };
        authority.add(`block ${row}.${column}`, { kind: "block", position });
      }
    }
    authority.on("catch", () => this.state.catches++);
  }
}
