import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { BoxGeometry, Group, Mesh } from "three";
import { sceneryOf } from "../../api/three.ts";
import { rapierPhysics } from "../../client/net/index.ts";
import { facing, fromTurn, IDENTITY } from "../../schema/pose.ts";
import { distance, flatDistance, nearestOnSegment, sub, vec } from "../../schema/vector.ts";
import { useTable } from "../support/table.ts";
import { Page, useWindow } from "./devices.ts";

const shapes = {
  ball: { form: 0.1, spinDamping: 6 },
  pong: { form: 0.02, restitution: 0.85, drag: 0.4 },
  shuttle: { form: 0.02, restitution: 0.85, drag: 2 },
  block: { form: vec(0.2, 0.2, 0.2) },
  bat: { form: { parts: [{ form: vec(0.16, 0.16, 0.02), position: vec(0, 0.12, 0) }] } },
  door: { form: vec(1, 2, 0.04) },
  drawer: { form: vec(0.4, 0.15, 0.4) },
  lift: { form: vec(2, 0.1, 2) },
};
const block = (size, at) => new Mesh(new BoxGeometry(...size)).translateX(at[0]).translateY(at[1]).translateZ(at[2]);
/** A floor, with a table at x = 0, a thin wall at x = 4, stairs up to a landing at x = -4, and a void beyond z = 6. */
const level = new Group().add(
  block([30, 1, 26], [0, -0.5, -7]),
  block([1.5, 0.04, 1], [0, 0.74, -2]),
  block([2, 3, 0.02], [4, 1.5, 0]),
  ...[1, 2, 3, 4, 5].map((step) => block([2, 0.2 * step, 4], [-4, 0.1 * step, -1 - 0.3 * step])),
);
const physics = await rapierPhysics({ scenery: sceneryOf(level), shapes });
const at = (x, z, y = 0) => ({ stand: () => ({ position: vec(x, y, z), rotation: IDENTITY }) });
const near = (actual, expected, within) =>
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not within ${within} of ${expected}`);
const DOOR = { position: vec(8, 1, 0), hinge: { pivot: vec(7.5, 0, 0), maxRad: 1.7 } };

describe("a Playspace in a plain room, on a bad link", () => {
  const current = useTable();
  useWindow();
  let table, other;
  beforeEach(async () => {
    ({ table } = current);
    table.physics = physics;
    other = await table.join(0, -5);
  });
  const read = (id) => table.authority.read(id);
  const until = (test) => table.time.until(test, 8000);
  async function open(bodies, options = {}) {
    for (const [id, body] of Object.entries(bodies)) table.authority.add(id, body);
    return Page.join(table, physics, { shapes, ...options });
  }
  async function take(page, id) {
    page.click(page.body(id).pose.position);
    await until(() => read(id).holder === 2);
    await table.time.advance(600);
  }

  for (const [pointerType, hz] of [
    ["mouse", 60],
    ["touch", 12],
  ] as const) {
    it(`by ${pointerType} at ${hz} Hz: fetches the block that is clicked, stacks it, and puts it in a socket`, async () => {
      const blocks = [-0.4, 0, 0.4].map((x, i) => [`b${i}`, { kind: "block", position: vec(x, 0.86, -2) }]);
      table.authority.sockets.add("slot", { position: vec(0.5, 1.3, -2.6), accepts: ["block"] });
      const page = Object.assign(await open(Object.fromEntries(blocks), { hz }), { pointerType });
      await take(page, "b2");
      page.click(vec(-0.4, 0.96, -2));
      await until(() => read("b2").mode === "rest");
      assert.ok(distance(read("b2").position, vec(-0.4, 1.06, -2)) < 0.03, JSON.stringify(read("b2")));
      await take(page, "b2");
      page.click(vec(0.5, 1.3, -2.6));
      await until(() => table.authority.sockets.read("slot") === "b2");
    });
  }

  it("highlights what is pointed at, unless it is locked or behind a wall", async () => {
    const bodies = { a: vec(2, 0.1, -2), hidden: vec(4, 0.1, -1) };
    const page = await open(
      { a: { kind: "ball", position: bodies.a }, hidden: { kind: "ball", position: bodies.hidden } },
      at(3, 3),
    );
    const lit = async (point) => {
      page.pointAt(point);
      await table.time.advance(600);
      return page.space.highlight.children.map(({ children }) => Math.round(children[1].matrixWorld.elements[12]));
    };
    assert.deepEqual([await lit(bodies.a), await lit(bodies.hidden)], [[2], []]);
    table.authority.lock("a");
    assert.deepEqual(await lit(bodies.a), []);
  });

  it("throws to another player, and catches what comes back", async () => {
    const page = await open({
      ball: { position: vec(0, 0.86, -2) },
      spare: { kind: "block", position: vec(9, 0.1, 0) },
    });
    await take(page, "ball");
    page.pointAt(vec(0.3, 1.5, -5));
    other.catchWithin(0.6);
    await page.key("Space", 300);
    await until(() => other.seen.holder === 1);
    await table.time.advance(1000);
    other.throwAt({ ...page.feet, y: 1.3 });
    page.mouse("pointerdown", { buttons: 1 });
    await until(() => read("ball").holder === 2);
    assert.deepEqual(
      table.events.filter(({ name }) => /catch|drop/.test(name)).map(({ name, seat }) => name + seat),
      ["catch1", "catch2"],
    );
  });

  it("walks round a table to what a finger taps beside, and puts it in the socket that the finger taps below", async () => {
    table.authority.sockets.add("slot", { position: vec(0, 1, -10), accepts: ["block"] });
    const bodies = { block: { position: vec(1.5, 0.1, -7) }, ball: { position: vec(9, 0.1, 0) } };
    const page = await open(bodies, at(-0.3, -1));
    await page.tap(vec(1.9, 0.1, -7));
    await until(() => read("block").holder === 2);
    await table.time.advance(2000);
    await page.tap(vec(0, 0.55, -10));
    await until(() => table.authority.sockets.read("slot") === "block");
  });

  const hoop = vec(2, 2.8, -2);
  for (const [by, aim] of Object.entries({
    "a mouse": (page) => page.pointAt(vec(2.2, 2.7, -2)),
    "a thumb that points at nothing": (page) => page.mouse("pointerleave", {}),
    "a finger that has lifted": (page) => page.tap(vec(2.2, 2.7, -2)),
  })) {
    it(`brings a throw by ${by} down through an aim of the scene's, in spite of drag`, async () => {
      const aims = by.includes("finger") ? [vec(2, 0.5, -3), hoop] : [hoop];
      const page = await open({ pong: { position: vec(2, 0.02, 0) } }, { ...at(2, 2), hands: { aims } });
      await take(page, "pong");
      await page.key("KeyS", 800);
      await table.time.advance(1000);
      page.space.controls!.screen.screen.set("second", true);
      await aim(page);
      await table.time.advance(300);
      page.space.controls!.screen.screen.set("second", false);
      await until(() => page.body("pong").pose.position.y > hoop.y);
      await until(() => page.body("pong").pose.position.y < hoop.y);
      near(flatDistance(page.body("pong").pose.position, hoop), 0, 0.12);
    });
  }

  for (const [gravityMps2, drag] of [
    [1.62, 0],
    [20, 0],
    [9.81, 1.5],
  ]) {
    it(`throws down through a hoop along the dots that it drew, with gravity ${gravityMps2} and drag ${drag}`, async () => {
      const own = { pong: { ...shapes.pong, drag } };
      table.authority.add("pong", { position: vec(2, 0.02, 0) });
      table.physics = await rapierPhysics({ scenery: sceneryOf(level), shapes: own, gravityMps2 });
      const page = await Page.join(table, table.physics, { shapes: own, ...at(2, 2), hands: { aims: [hoop] } });
      await take(page, "pong");
      await page.key("KeyS", 800);
      page.space.controls!.screen.screen.set("second", true);
      page.pointAt(hoop);
      await table.time.advance(1500);
      const { instanceMatrix, count } = page.space.controls!.screen.aids.children[0];
      const dots = Array.from({ length: count }, (_, i) =>
        vec(...instanceMatrix.array.slice(16 * i + 12, 16 * i + 15)),
      );
      page.space.controls!.screen.screen.set("second", false);
      const flown = [];
      await until(() => flown.push(page.body("pong").pose.position) && flown.at(-1).z < hoop.z);
      const offM = (dot) =>
        Math.min(...flown.slice(1).map((to, i) => distance(dot, nearestOnSegment(flown[i], to, dot))));
      near(Math.max(...dots.map(offM)), 0, 0.15);
      assert.ok(Math.max(...flown.map(({ y }) => y)) > hoop.y + 0.3);
    });
  }

  for (const hz of [30, 144]) {
    it(`returns a ball to the pointer with a bat that lay flat, at ${hz} Hz`, async () => {
      const bat = { position: vec(0, 0.77, -1.8), rotation: fromTurn(vec(Math.PI / 2, 0, 0)) };
      const page = await open({ bat, pong: { position: vec(9, 0.02, 0) } }, { hz, hands: { bats: ["bat"] } });
      await take(page, "bat");
      await page.key("KeyS", 300);
      await table.time.advance(1000);
      const hits = [];
      table.authority.on("hit", ({ id, seat }) => hits.push([id, seat]));
      table.authority.place("pong", { position: vec(0.3, 1.3, -3.6) });
      table.authority.launch("pong", { velocity: vec(-0.3, 0.8, 3.2) });
      await until(() => page.body("pong").mode === "flight" && page.body("pong").pose.position.z > -2.2);
      const aim = vec(-0.4, 0.76, -2.2);
      page.click(aim);
      await until(() => page.body("pong").pose.position.z > -1.5);
      await until(() => page.body("pong").pose.position.z < -1.7 && page.body("pong").pose.position.y < 0.85);
      near(flatDistance(page.body("pong").pose.position, aim), 0, 0.25);
      await table.time.advance(600);
      assert.deepEqual(hits, [["pong", 2]]);
    });
  }

  it("returns a shuttle, whose drag slows it during the swing, to the pointer", async () => {
    const bat = { position: vec(0, 0.77, -1.8), rotation: fromTurn(vec(Math.PI / 2, 0, 0)) };
    const page = await open({ bat, shuttle: { position: vec(9, 0.02, 0) } }, { hands: { bats: ["bat"] } });
    await take(page, "bat");
    await page.key("KeyS", 300);
    await table.time.advance(1000);
    const shuttle = () => page.body("shuttle").pose.position;
    table.authority.place("shuttle", { position: vec(0.3, 1.3, -6) });
    table.authority.launch("shuttle", { velocity: vec(-0.5, 2.5, 16) });
    await until(() => page.body("shuttle").mode === "flight" && shuttle().z > -4);
    const aim = vec(-0.4, 0.76, -2.2);
    page.click(aim);
    await until(() => shuttle().z > -1.5);
    await until(() => shuttle().z < -1.7 && shuttle().y < 0.8);
    near(flatDistance(shuttle(), aim), 0, 0.15);
  });

  it("lets a scene refuse a body, name the click, and move what is held until the player walks off", async () => {
    const wielded = { position: vec(0.2, 1, -0.9), rotation: fromTurn(vec(0, 1, 0)) };
    const guide = { stand: at(0, -0.5).stand(), hint: "Wield it", hand: () => wielded };
    const verb = ({ kind }) => (kind === "block" ? "lift the block" : undefined);
    const bodies = { ball: { position: vec(-1, 0.1, -1) }, block: { position: vec(1, 0.1, -1) } };
    const page = await open(bodies, { hands: { guide, verb } });
    page.click(bodies.ball.position);
    await table.time.advance(3000);
    assert.equal(read("ball").holder, 0);
    page.pointAt(bodies.block.position);
    await table.time.advance(100);
    assert.equal(page.hint, "Click to lift the block");
    await take(page, "block");
    await table.time.advance(1000);
    near(distance(page.body("block").pose.position, wielded.position), 0, 0.01);
    await page.key("KeyS", 100);
    await until(() => read("block").holder === 0);
  });

  it("highlights and fetches from afar in a headset, but not through a wall", async () => {
    const page = await open(
      { a: { kind: "ball", position: vec(2, 0.1, -1) }, b: { kind: "ball", position: vec(4, 0.1, -1) } },
      at(3.3, 2),
    );
    page.xr.isPresenting = true;
    const grip = async (id) => {
      page.xr.right.orientation = facing(sub(read(id).position, vec(3.5, 1.2, 1.7)));
      await table.time.advance(100);
      const lit = page.space.highlight.children.length;
      page.xr.gamepad.buttons[1].value = 1;
      await table.time.advance(1000);
      page.xr.gamepad.buttons[1].value = 0;
      return [lit, read(id).holder];
    };
    assert.deepEqual(
      [await grip("b"), await grip("a")],
      [
        [0, 0],
        [1, 2],
      ],
    );
  });

  it("is stopped by a shut door, opens it with a click, and walks through", async () => {
    const page = await open({ door: DOOR }, at(8.1, 2));
    await page.key("KeyW", 2000);
    near(page.feet.z, 0.24, 0.02);
    await page.key("KeyS", 800);
    page.click(vec(8.4, 1, 0.02));
    await until(() => read("door").angleRad > 1.6 && read("door").mode === "rest");
    await page.key("KeyW", 2000);
    assert.ok(page.feet.z < -1);
  });

  it("drags a drawer as far as the pointer goes", async () => {
    const page = await open(
      { drawer: { position: vec(8, 1, 0), slider: { axis: vec(0, 0, 1), maxM: 0.4 } } },
      at(8, 1),
    );
    page.pointAt(vec(8, 1, 0.2));
    page.mouse("pointerdown", { buttons: 1 });
    await until(() => read("drawer").holder === 2);
    page.pointAt(vec(8, 1, 0.45));
    await table.time.advance(500);
    page.mouse("pointerup", { buttons: 0 });
    await until(() => read("drawer").mode === "rest");
    near(read("drawer").travelM, 0.25, 0.03);
  });

  it("walks up stairs and off their top, and not through a table or a thin wall, or into a void", async () => {
    const page = await open({}, { hz: 10 });
    const walk = async (x, key, forMs) => {
      page.space.moveTo(at(x, 2).stand());
      await page.key(key, forMs);
      await table.time.advance(500);
      return { ...page.feet };
    };
    near((await walk(0, "KeyW", 3000)).z, -1.28, 0.03);
    near((await walk(4, "KeyW", 3000)).z, 0.23, 0.03);
    near((await walk(0, "KeyS", 3000)).z, 6, 0.1);
    near((await walk(-4, "KeyW", 2200)).y, 1, 0.01);
    near((await walk(-4, "KeyW", 4500)).y, 0, 0.01);
  });

  it("keeps a player who stands on the level exactly still", async () => {
    const page = await open({}, at(0.3, 2));
    const heights = new Set();
    for (let i = 0; i < 20; i++) heights.add(await table.time.advance(20).then(() => page.feet.y));
    assert.equal(heights.size, 1);
  });

  for (const device of ["screen", "headset"]) {
    it(`rides a lift on a ${device}, with no slip on another's screen, and draws it`, async () => {
      table.authority.platforms.add("lift", { position: vec(8, 0.05, -1), size: vec(2, 0.1, 2) });
      const page = await open({}, at(8, 2));
      page.xr.isPresenting = device === "headset";
      await (page.xr.isPresenting ? page.teleport(vec(0, 0, -1)) : page.key("KeyW", 1600));
      const from = { ...page.feet };
      near(from.y, 0.1, 0.001);
      table.authority.platforms.move("lift", { position: vec(10, 3.05, -1), durationS: 2 });
      await table.time.advance(1700);
      const deck = other.session.platforms.views()[0].pose.position;
      near(other.seen.avatars[1].head.position.y - deck.y, 1.66, 0.03);
      await table.time.advance(2000);
      near(distance(page.feet, vec(from.x + 2, 3.1, from.z)), 0, 0.01);
      near(page.space.platforms.get("lift")!.position.y, 3.05, 0.001);
    });
  }

  it("teleports up to a landing, and not through a wall or a shut door, and stays put on leaving VR", async () => {
    const page = await open({ door: DOOR });
    page.xr.isPresenting = true;
    const from = async (x, z, direction) => {
      page.space.moveTo(at(x, z).stand());
      await page.teleport(direction);
      return { ...page.feet };
    };
    near((await from(3.8, 1.5, vec(0, 0, -1))).z, 1.5, 0.01);
    near((await from(7.8, 1.5, vec(0, 0, -1))).z, 1.5, 0.01);
    const landed = await from(-4, 2, vec(0, 1, -1));
    near(landed.y, 1, 0.01);
    page.xr.end();
    await table.time.advance(100);
    assert.ok(distance(page.feet, landed) < 0.31);
  });

  it("leaves nothing behind when it is disposed of, and plays on when it is made again", async () => {
    const page = await open({ ball: { position: vec(0, 0.86, -2) } });
    page.space.dispose();
    page.space.dispose();
    assert.deepEqual(
      [page.scene.children, page.camera.parent, page.canvas.style, getEventListeners(page.canvas, "pointerdown")],
      [[], null, { touchAction: "auto" }, []],
    );
    assert.throws(() => page.space.frame(), /disposed of/);
    page.mount();
    await table.time.advance(100);
    await take(page, "ball");
    page.space.dispose();
    page.hidden = true;
    await table.time.advance(500);
    assert.equal(read("ball").holder, 0, "what was held is dropped at once");
    page.mount();
    page.hidden = false;
    await table.time.advance(100);
    assert.equal(page.space.avatars.children.length, 2);
    await table.time.wait(other.session.room.leave());
    table.authority.remove("ball");
    await table.time.advance(1000);
    assert.deepEqual([page.space.avatars.children.length, page.space.models.children.length], [1, 0]);
  });
});
