import assert from "node:assert/strict";
import { Group, Scene, Vector3 } from "three";
import { Show } from "../../client/app/stage/show.ts";
import { GameClient } from "../../client/net/index.ts";
import { vec } from "../../schema/vector.ts";
import { useTable } from "../support/table.ts";

class Plain extends GameClient {
  play = (_input, view) => view;
}

describe("a game's platforms", () => {
  const current = useTable();

  it("are in its view, from which the page and the replay draw them", async () => {
    const { table } = current;
    const puppet = Object.assign(await table.join(0, 0), { hidden: true });
    const client = new Plain(puppet.session);
    const recorded = () => JSON.parse(JSON.stringify(client.frame(performance.now())));
    const without = recorded();
    assert.ok(!("platforms" in without));
    table.authority.platforms.add("lift", { kind: "deck", position: vec(1, 2, 3), size: vec(3, 0.1, 3) });
    await table.time.advance(1000);

    const stage: any = { scene: new Scene(), eye: new Vector3(), settle() {} };
    const platformLooks = { deck: Object.assign(new Group(), { name: "cage" }) };
    const show = new Show(stage, { create: () => ({ update() {}, platformLooks }) } as any);
    show.update(recorded(), 0);
    assert.deepEqual(stage.scene.getObjectByName("cage").getWorldPosition(new Vector3()).toArray(), [1, 2, 3]);
    show.update(without, 0);
    assert.equal(stage.scene.getObjectByName("cage"), undefined);
  });
});
