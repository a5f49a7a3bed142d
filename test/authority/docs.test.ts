// Every sample of docs/authority.md and docs/levels.md is run, and each room that one exports is opened and joined.
import assert from "node:assert/strict";
import { mock } from "node:test";
import { Room } from "@colyseus/core";
import { Bodies, Session } from "../../client/net/index.ts";
import { VirtualTime } from "../../loadtest/index.ts";
import { vec } from "../../schema/vector.ts";
import { runSample, samplesOf } from "../support/samples.ts";
import { Puppet } from "../support/table.ts";

async function visit(SampleRoom, physics) {
  const time = await VirtualTime.start({ sample: SampleRoom });
  try {
    const session = await time.wait(time.client().joinOrCreate("sample").then(Session.open));
    const puppet = new Puppet(session, vec(0, 0, 0), 72, new Bodies(session, physics));
    await time.advance(2000);
    const { bodies } = time.room(session.room.roomId).state.shared;
    assert.deepEqual(puppet.seen.bodies.map(({ id }) => id).sort(), [...bodies.keys()].sort());
    assert.deepEqual(puppet.refusals, []);
  } finally {
    await time.stop();
  }
}

describe("the guide to bodies", () => {
  afterEach(() => mock.restoreAll());

  for (const sample of ["authority.md", "levels.md"].flatMap(samplesOf)) {
    it(`has a sample that runs under "${sample.heading}"`, async () => {
      const exported = await runSample(sample);
      const errors = mock.method(console, "error", () => {});
      for (const value of Object.values(exported))
        if (value?.prototype instanceof Room) await visit(value, exported.physics);
      assert.deepEqual(
        errors.mock.calls.map((call) => call.arguments),
        [],
      );
    });
  }
});
