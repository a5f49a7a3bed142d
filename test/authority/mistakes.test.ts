import assert from "node:assert/strict";
import { Bodies, Carried, rapierPhysics, Session } from "../../client/net/index.ts";
import { AuthorityPlugin } from "../../index.ts";
import { vec } from "../../schema/index.ts";
import { physics, useTable } from "../support/table.ts";

const position = vec(0, 1, 0);

async function assertNamed(cases) {
  for (const [mistake, message] of cases)
    await assert.rejects(async () => mistake(), { name: "LagroomError", message });
}

describe("a developer's mistake is named", () => {
  const current = useTable();

  it("in AuthorityPlugin", async () => {
    await current.table.join(0, 0);
    const { authority } = current.table;
    authority.add("ball", { position });
    await assertNamed([
      [() => new AuthorityPlugin({ cangrab() {} }), /unknown key "cangrab".*canGrab/],
      [() => new AuthorityPlugin({ canGrab: true }), /canGrab is true.*function/],
      [() => new AuthorityPlugin({ canGrab: async () => false }), /canGrab.*async/],
      [() => new AuthorityPlugin(null), /AuthorityPlugin options: it is null/],
      [() => new AuthorityPlugin().add("a", { position }), /no room yet/],
      [() => new AuthorityPlugin().carried, /no room yet/],
      [() => authority.add({ position }), /id for a body/],
      [() => authority.add(7, { position }), /id for a body: it is 7/],
      [() => authority.add("a"), /body "a": it is nothing.*position/],
      [() => authority.add("a", { position: [0, 1, 0] }), /position is \[0,1,0\].*\{ x, y, z \}/],
      [() => authority.add("a", { position, reach: 1 }), /unknown key "reach".*reachM/],
      [() => authority.add("a", { position, silenceMs: 0.8 }), /silenceMs is 0.8.*milliseconds/],
      [() => authority.add("a", { position: vec(0, -500, 0) }), /outside the world.*bounds/],
      [() => authority.place("bal", { position }), /no body "bal".*"ball"/],
      [() => authority.place("ball", position), /position is nothing/],
      [() => authority.place("ball", { position, rotaton: {} }), /unknown key "rotaton"/],
      [() => authority.place("ball", { position, rotation: vec(0, 1, 0) }), /rotation\.w is nothing/],
      [() => authority.place("ball", { position: vec(500, 0, 0) }), /outside the world/],
      [() => authority.setPolicy("ball"), /policy.*earliest/],
      [() => authority.on("grabbed", () => {}), /event "grabbed".*grab, catch/],
      [() => authority.on("grab"), /listener for "grab".*function/],
      [() => authority.whenJudged("ball", "abc", () => {}), /seat is "abc"/],
      [() => authority.carried.on("grab", () => {}), /event "grab".*lift/],
      [() => authority.carried.add(undefined, { position }), /id for a carried body/],
      [() => authority.carried.add("a", { position, load: { step() {} } }), /load of "a": place is nothing/],
      [() => authority.carried.add("a", { position: vec(500, 0, 0) }), /outside the world/],
      [() => authority.carried.read("a"), /no carried body "a"/],
    ]);
    assert.deepEqual(
      [[...authority.room.state.shared.bodies.keys()], authority.room.state.shared.carried.size],
      [["ball"], 0],
    );
  });

  it("in rapierPhysics", async () => {
    const scene = (rest) => () => rapierPhysics({ boxes: [], shapes: {}, ...rest });
    const shape = (a) => scene({ shapes: { a } });
    await assertNamed([
      [() => rapierPhysics(), /it is nothing.*boxes, shapes/],
      [scene({ gravity: 1 }), /unknown key "gravity".*gravityMps2/],
      [scene({ gravityMps2: -9.81 }), /gravityMps2 is -9.81/],
      [scene({ boxes: undefined }), /boxes is nothing/],
      [scene({ boxes: [{ min: position, max: vec(1, 0, 1) }] }), /boxes\.0 is.*min must not exceed max/],
      [scene({ boxes: [{ min: [0, 0, 0], max: position }] }), /boxes\.0\.min is \[0,0,0\]/],
      [scene({ shapes: [] }), /shapes is \[\]/],
      [shape(0.1), /shapes\.a is 0.1.*form/],
      [shape({ form: [0.1, 0.2, 0.3] }), /shapes\.a\.form is \[0.1,0.2,0.3\].*box's sides as \{ x, y, z \}/],
      [shape({ form: "ball" }), /form is "ball"/],
      [shape({ form: 0 }), /form is 0/],
      [shape({ form: vec(1, -1, 1) }), /form\.y is -1/],
      [shape({ form: [vec(0, 0, 0), vec(1, 0, 0), vec(0, 1, 0), vec(1, 1, 0)] }), /not in one plane/],
      [shape({ form: 1, mass: 2 }), /unknown key "mass".*massKg/],
      [shape({ form: 1, friction: NaN }), /friction is NaN/],
    ]);
  });

  it("in Bodies and Carried", async () => {
    const { table } = current;
    const { session } = await table.join(0, 0);
    const idle = await table.time.wait(table.time.client().joinOrCreate("table").then(Session.open));
    await assertNamed([
      [() => new Bodies(session.room), /not a Session/],
      [() => new Carried(Promise.resolve(session)), /await Session.open/],
      [() => new Bodies(session, Promise.resolve(physics)), /physics for Bodies.*promise.*await/],
      [() => new Bodies(session, { boxes: [] }), /createWorld is nothing/],
      [() => new Bodies(idle).update(), /session.begin before/],
      [() => new Carried(idle).update(), /session.begin before/],
      [() => new Carried(session, { bench: { confined() {} } }), /bench: unknown key "confined".*confine/],
      [() => new Carried(session).update({ point: position, grip: true }), /unknown key "grip".*gripping/],
      [() => new Carried(session).update({ point: vec(0, NaN, 0) }), /point\.y is NaN/],
      [() => new Carried(session).forceAt([0, 0, 0]), /forceAt: it is \[0,0,0\]/],
    ]);
  });
});
