// The device, its loop and the Inverse3's driver against the mock, in a room that is not one of ours.
import assert from "node:assert/strict";
import { definePlugins, Room } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { swingOf } from "../../bench/force/hold.ts";
import { VirtualDevice } from "../../bench/force/rig.ts";
import { MockService } from "../../bench/force/service.ts";
import { Carried, ForceDevice, Session } from "../../client/net/index.ts";
import { scheduler } from "../../core/scheduler.ts";
import { ImpairmentPlugin } from "../../impairment/index.ts";
import { AuthorityPlugin, SharedState } from "../../index.ts";
import { VirtualTime } from "../../loadtest/index.ts";
import { facing, ORIGIN } from "../../schema/pose.ts";
import { clamp, distance, length, vec, ZERO } from "../../schema/vector.ts";
import { holdBack } from "../support/stall.ts";

const WardState = schema({ shared: t.ref(SharedState) }, "WardState");

class Ward extends Room {
  state = new WardState();
  plugins = definePlugins([new ImpairmentPlugin({ link: { delayMs: 80, jitterMs: 20 } }), new AuthorityPlugin()]);
  onCreate() {
    this.plugins.authority.carried.add("stretcher", { position: vec(0, 0.5, 0) });
  }
}

const PUSH = { forceAt: () => vec(3, 0, 0) };
const floor = (stiffnessNpm) => ({ forceAt: ({ y }) => (y < 0 ? vec(0, -y * stiffnessNpm, 0) : ZERO) });

describe("a force-feedback device", () => {
  let time, session, service, device, source, drawing, drawnMs;

  const join = () => time.wait(time.client().joinOrCreate("ward").then(Session.open));
  const since = (fromMs) => service.commands.filter(({ atMs }) => atMs >= fromMs);
  const lastPushMs = () => service.commands.findLast(({ force }) => length(force) > 0).atMs;
  const zeroMs = () => since(lastPushMs()).find(({ force }) => length(force) === 0).atMs;
  const steps = (all) => all.slice(1).map(({ force }, i) => distance(force, all[i].force));

  async function turnOn(felt, { version = "3.5", ...options } = {} as any) {
    service = new MockService(version);
    device = new VirtualDevice(service, options);
    source = felt;
    device.start();
    await time.advance(1200);
  }

  beforeEach(async () => {
    time = await VirtualTime.start({ ward: Ward });
    [session, device, drawing] = [await join(), undefined, true];
    scheduler.every(1000 / 60, (localMs) => {
      if (!drawing || !device) return;
      source.frame?.(localMs);
      device.render(source, session);
      drawnMs = performance.now();
    });
  });
  afterEach(async () => {
    delete (globalThis as any).document;
    device?.stop();
    await time.stop();
  });

  it("looks for no service until it is started, and says how it stands", async () => {
    [source, device] = [PUSH, new VirtualDevice(new MockService())];
    const heard = [];
    device.on("status", (status) => heard.push(status));
    await time.advance(500);
    assert.deepEqual([device.sockets, device.status, device.point], [[], "off", undefined]);
    device.start();
    device.start();
    await time.advance(1200);
    device.stop();
    await time.advance(20);
    assert.deepEqual(heard, ["connecting", "on", "off"]);
    assert.deepEqual([device.sockets.length, device.sockets[0].readyState, length(device.service.force)], [1, 3, 0]);
  });

  for (const version of ["3.1", "3.5"])
    it(`starts at zero and ramps up, once for each answer of service ${version}`, async () => {
      await turnOn(PUSH, { version });
      const [first] = service.commands;
      assert.equal(length(first.force), 0);
      for (const { atMs, force } of service.commands) assert.ok(force.x <= (3 * (atMs - first.atMs)) / 1000);
      assert.ok(distance(service.force, vec(3, 0, 0)) < 1e-9);
      assert.equal(since(time.nowMs - 99).length, 100);
    });

  it("turns and scales the handle into the scene, and the force back", async () => {
    await turnOn({ forceAt: () => ZERO });
    device.place({ position: vec(1, 1, 1), rotation: facing(vec(1, 0, 0)), scale: 3, gain: 0.5 });
    service.goal = vec(0, 0.01, -0.02);
    await time.advance(2000);
    assert.ok(distance(device.point, vec(1.06, 1.03, 1)) < 1e-4);
    device.recentre();
    assert.ok(distance(device.point, vec(1, 1, 1)) < 1e-9);
    source = { forceAt: () => vec(-2, 1, 0) };
    await time.advance(1200);
    assert.ok(distance(service.force, vec(0, 0.5, 1)) < 1e-9);
    assert.ok(distance(device.reading.force, vec(-1, 0.5, 0)) < 1e-9);
  });

  const RESTARTS = {
    "its source changes": () => void (source = { forceAt: () => vec(-3, 0, 0) }),
    "it is recentred within a frame": () => {
      device.recentre();
      device.render(source, session);
    },
  };
  for (const [name, restart] of Object.entries(RESTARTS))
    it(`ramps up afresh when ${name}`, async () => {
      await turnOn(PUSH);
      restart();
      await time.advance(100);
      assert.ok(length(service.force) > 0.1 && length(service.force) < 0.35, `${length(service.force)} N`);
    });

  it("clamps a huge force in size and in rate", async () => {
    let wanted = ZERO;
    await turnOn({ forceAt: () => wanted }, { maxN: 4 });
    wanted = vec(1e9, 0, 0);
    await time.advance(500);
    assert.ok(Math.abs(service.force.x - 4) < 1e-9);
    assert.ok(service.commands.every(({ force }) => length(force) <= 4 + 1e-9));
    assert.ok(Math.max(...steps(service.commands)) <= 1 + 1e-9);
  });

  for (const bad of [NaN, Infinity, 1e308, undefined])
    it(`sends zero for a force of ${bad}, and then ramps up afresh`, async () => {
      let x = 3;
      await turnOn({ forceAt: () => vec(x, 0, 0) });
      x = bad;
      await time.advance(50);
      assert.deepEqual([device.status, length(service.force)], ["on", 0]);
      x = 3;
      await time.advance(200);
      assert.ok(service.force.x > 0.3 && service.force.x < 0.6, `${service.force.x} N`);
    });

  for (const answerMs of [1, 7, 20])
    it(`is at zero within 50 ms of the last frame, with a service that answers in ${answerMs} ms`, async () => {
      await turnOn({ forceAt: () => vec(10, 0, 0) }, { maxN: 10 });
      device.sockets[0].answerMs = answerMs;
      for (let i = 0; i < 4; i++) {
        await time.advance(1301);
        assert.ok(service.force.x > 9.9);
        drawing = false;
        await time.advance(100);
        assert.ok(zeroMs() - drawnMs <= 50, `${zeroMs() - drawnMs} ms`);
        drawing = true;
      }
      await time.advance(100);
      assert.ok(service.force.x < 1);
      assert.equal(device.reading.stalls, 4);
    });

  it("rides out one dropped frame", async () => {
    await turnOn(PUSH);
    const fromMs = time.nowMs;
    const render = device.render.bind(device);
    let count = 0;
    device.render = (...given) => count++ % 2 === 0 && render(...given);
    await time.advance(500);
    assert.ok(since(fromMs).every(({ force }) => force.x > 2.999));
  });

  const LOSSES = {
    "the page is hidden": () => void ((globalThis as any).document = { hidden: true }),
    "its socket closes": () => void session.room.connection.close(),
    "the server falls silent": () => {
      holdBack(time.room(session.room.roomId).clients[0], "raw");
      return time.wait(new Promise((resolve) => session.on("silent", resolve)));
    },
  };
  for (const [name, lose] of Object.entries(LOSSES))
    it(`is at zero within 50 ms once ${name}, though frames go on`, async () => {
      session.room.reconnection.enabled = false;
      await turnOn(PUSH);
      await lose();
      const lostMs = time.nowMs;
      await time.advance(300);
      assert.equal(length(service.force), 0);
      assert.ok(zeroMs() > lostMs - 10 && zeroMs() - lostMs <= 50, `${zeroMs() - lostMs} ms`);
    });

  it("sends a zero to a service that is late, and then keeps one command in flight", async () => {
    await turnOn(PUSH);
    device.sockets[0].answerMs = 200;
    await time.advance(35);
    assert.deepEqual([length(service.force), length(device.reading.force), device.reading.strength], [0, 0, 0]);
    device.sockets[0].answerMs = 1;
    await time.advance(400);
    assert.equal(since(time.nowMs - 99).length, 100);
    assert.ok(service.force.x > 0 && service.force.x < 1);
  });

  const FAULTS: [RegExp, () => unknown][] = [
    [/has no Inverse3/, () => (service.plugged = false)],
    [/not calibrated/, () => (service.status.calibrated = false)],
    [/has no power/, () => (service.status.power_supply = false)],
    [/does not speak the protocol/, () => device.sockets[0].onmessage({ data: "<html>" })],
    [/not a number/, () => (service.at = vec(0, 0, NaN))],
    [/does not answer/, () => (device.sockets[0].answerMs = 5000)],
  ];
  for (const [words, fault] of FAULTS)
    it(`fails at zero force, with the words "${words.source}"`, async () => {
      await turnOn(PUSH);
      fault();
      await time.advance(1100);
      assert.deepEqual([device.status, device.point, length(service.force)], ["failed", undefined, 0]);
      assert.match(device.problem, words);
    });

  it("can be started again after the service has gone", async () => {
    await turnOn(PUSH);
    device.sockets[0].close();
    await time.advance(10);
    assert.match(device.problem, /closed the connection/);
    device.start();
    await time.advance(200);
    assert.deepEqual([device.status, device.problem], ["on", ""]);
    assert.ok(service.force.x < 0.3);
  });

  it("refuses a browser whose worker's socket waits for the page", async () => {
    service = new MockService();
    [source, device] = [PUSH, new VirtualDevice(service)];
    device.socketsWaitForPage = true;
    device.start();
    await time.advance(1000);
    assert.match(device.problem, /stops the device's loop while the page is busy/);
    assert.ok(service.commands.every(({ force }) => length(force) === 0));
  });

  it("cuts the force when the handle is flung", async () => {
    await turnOn(PUSH);
    service.goal = vec(0.15, 0, 0);
    await time.advance(40);
    assert.equal(length(service.force), 0);
  });

  it("renders a floor at each position, and not at the last frame's", async () => {
    await turnOn(floor(800));
    const fromMs = time.nowMs;
    for (let ms = 0; ms < 3000; ms += 10) {
      service.goal = vec(0, -0.01 * Math.sin(ms / 160), 0);
      await time.advance(10);
    }
    // A command answers the position of the turn before.
    const all = since(fromMs + 200);
    const errors = all.slice(2).map(({ force }, i) => {
      const [before, { y }] = [all[i].at.y, all[i + 1].at];
      const [springN, dampingN] = [Math.max(0, -y * 800), 4 * 1000 * (before - y)];
      return Math.abs(force.y - springN - clamp(dampingN, -springN, springN));
    });
    assert.ok(Math.max(...all.map(({ force }) => force.y)) > 1.3);
    // In one frame the spring alone changes by up to 0.5 N. What is left here is the smoothing of the velocity.
    assert.ok(Math.max(...errors) < 0.05);
    assert.ok(Math.min(...all.map(({ force }) => force.y)) > -0.05);
  });

  it("rests on a stiff floor at full strength, and weakens a force that comes late until it cannot shake the hand", async () => {
    const stiff = floor(1200);
    const late = {
      force: ZERO,
      forceAt: () => late.force,
      frame: () => (late.force = stiff.forceAt(device.point ?? ZERO)),
    };
    const rests = [];
    for (const felt of [stiff, floor(1e6), late]) {
      device?.stop();
      await turnOn(felt);
      service.goal = vec(0, -0.01, 0);
      await time.advance(4000);
      const swingMm = 1000 * swingOf(since(time.nowMs - 500).map(({ at }) => at));
      rests.push({ swingMm, forceN: service.force.y, strength: device.reading.strength });
    }
    const [rendered, tooStiff, held] = rests;
    assert.ok(rendered.swingMm < 0.05 && rendered.strength === 1);
    assert.ok(tooStiff.swingMm < 0.5 && tooStiff.forceN > 1.5);
    assert.ok(held.swingMm < 2 && held.strength < 0.7);
  });

  it("lets a hand feel the partner pull on a carried body", async () => {
    const [carried, other] = [new Carried(session), await join()];
    const partner = new Carried(other);
    let point = vec(0.8, 0.5, 0);
    const frame = (localMs) => {
      for (const [own, bodies, at] of [
        [session, carried, device.point],
        [other, partner, point],
      ]) {
        own.begin(localMs, { head: ORIGIN });
        bodies.update(at && { point: at, gripping: true });
        own.end();
      }
    };
    await turnOn({ forceAt: () => ZERO });
    device.place({ position: vec(-0.8, 0.5, 0) });
    source = Object.assign(carried, { frame });
    await time.advance(2000);
    for (let i = 0; i < 100; i++) await time.advance(14).then(() => (point = vec(point.x + 0.001, 0.5, 0)));
    await time.advance(3000);
    assert.ok(service.force.x > 0.5 && service.at.x > 0.002, `${service.force.x} N`);
    assert.ok(distance(service.force, carried.force) < 0.02);
  });

  it("names a mistake in its options", () => {
    assert.throws(() => new ForceDevice({ maxN: 50 }), /maxN is 50 \(give newtons above 0, up to 10\)/);
    assert.throws(() => new ForceDevice({ url: "localhost" }), /starts with ws:/);
    assert.throws(() => new ForceDevice().place({ position: ZERO, scale: NaN }), /scale is NaN/);
    assert.throws(() => new ForceDevice().render({} as any, session), /forceAt/);
  });
});
