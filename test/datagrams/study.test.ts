import assert from "node:assert/strict";
import { join } from "node:path";
import { lagroomRooms } from "../../index.ts";
import { pilotGroup } from "../../loadtest/study/pilot.ts";
import { readRecording, readStudy } from "../../study/index.ts";
import { resumeOrAdd } from "../../study/resume.ts";
import { planOf, scratch, withFolder } from "../study/run/support.ts";

describe("the option datagrams", () => {
  it("leaves the path in a study's data", async () => {
    const dir = scratch();
    const plan = planOf({ conditions: [{ name: "lossy", links: [0, { delayMs: 20, loss: { rate: 0.1 } }] }] });
    await withFolder(dir, async (folder) => {
      const [group] = (await resumeOrAdd(folder, plan, true, {})).added;
      await pilotGroup(group, undefined, undefined, true);
    });
    const [{ delays, recording }] = readStudy(dir).trials;
    assert.deepEqual(
      delays.map(({ datagramShare }) => datagramShare),
      [1, 1],
    );
    const links = (await readRecording(join(dir, recording))).read("/link");
    assert.deepEqual([...new Set(links.slice(2).map(({ value }) => value.path))], ["datagrams"]);
  });

  it("names a mistake as the rooms are defined", () => {
    const given = (datagrams) => () => lagroomRooms({ datagrams });
    assert.throws(given({ port: 0 }), /datagrams\.port/);
    assert.throws(given({ publicAddress: "play.example.com" }), /give an IP address/);
    assert.throws(given({ iceServers: [] }), /iceServers/);
    assert.throws(given("yes"), /datagrams/);
  });
});
