import assert from "node:assert/strict";
import hold from "../../bench/force/hold.ts";
import { VirtualDevice } from "../../bench/force/rig.ts";
import { HAND, MockService } from "../../bench/force/service.ts";
import { runFrames } from "../../gamekit/bots/drive.ts";
import { handWithTip } from "../../gamekit/stylus.ts";
import { loadKit } from "../../loadtest/games/index.ts";
import { VirtualTime } from "../../loadtest/index.ts";
import { openMatch } from "../../loadtest/simulate/match.ts";
import { BalloonRoom } from "../../rooms/balloon/room.ts";
import { CENTRES } from "../../rooms/balloon/rules/layout.ts";
import { CubesRoom } from "../../rooms/cubes/room.ts";
import { restOf } from "../../rooms/cubes/rules/layout.ts";
import { ThresholdRoom } from "../../rooms/threshold/room.ts";
import { CUBE, HOLD_AT } from "../../rooms/threshold/rules/cube.ts";
import { IDENTITY } from "../../schema/pose.ts";
import { add, distance, length, lerp, vec } from "../../schema/vector.ts";

describe("our games on a force-feedback device", () => {
  let time, device, service, client, view, drawing;

  async function open(game, Room, workspace, condition = {}) {
    const kit = await loadKit(game);
    time = await VirtualTime.start({ [game]: Room });
    [client] = (await openMatch(time, game, kit, { seed: 1, ...condition })).clients;
    device = new VirtualDevice((service = new MockService()));
    device.place(workspace);
    device.start();
    const head = { position: vec(0, 1.6, 0.5), rotation: IDENTITY };
    drawing = true;
    const frame = (localMs) => {
      if (!drawing) return;
      view = client.frame(localMs, {
        head,
        right: { pose: handWithTip(device.point ?? workspace.position, IDENTITY) },
      });
      device.render(client, client.session);
    };
    runFrames(client.session, frame, 0, assert.ifError);
    await time.advance(1200);
  }

  async function reach(goal, overMs) {
    const from = service.goal;
    for (let ms = 10; ms <= overMs; ms += 10) {
      service.goal = lerp(from, goal, ms / overMs);
      await time.advance(10);
    }
  }

  afterEach(async () => {
    device?.stop();
    await time?.stop();
    time = device = undefined;
  });

  // A link without loss is the harder case, since the coupling is then at its stiffest.
  for (const [netcode, preset] of [
    ["adaptive", "ring-0-300"],
    ["adaptive", "ring-30-400"],
    ["reference", "ring-0"],
    ["reference", "ring-30-400"],
  ] as const)
    it(`keeps a hold on the ring stable at full strength under ${netcode} and ${preset}`, async () => {
      const result = await hold({ netcode, preset });
      const { held, knockedMm, settledMm, meanN, strength } = result;
      const stable = held && knockedMm > 3 && settledMm < knockedMm / 10;
      assert.ok(stable && meanN > 1.9 && strength === 1, JSON.stringify(result));
    });

  async function startInterval(condition = {}) {
    const scale = 1.25;
    const rules = { staircase: { starts: [60] } };
    await open("threshold", ThresholdRoom, { position: add(HOLD_AT, vec(0.2, 0, 0)), scale }, { rules, ...condition });
    await reach(vec(-0.2 / scale - CUBE.pushN / HAND.stiffnessNpm, 0, 0), 2000);
    client.ready();
    await time.until(() => view.step === "feel" && view.phase === "playing");
  }

  it("gives the threshold's breaks their length to the millisecond, with the whole force between them", async () => {
    await startInterval();
    const edges = [...client.state.edges];
    const fromMs = time.nowMs + client.state.handFromMs - client.session.clock.roomMs(time.nowMs);
    await time.until(() => view.step !== "feel");
    assert.equal(view.step, "answer");
    const during = service.commands.filter(({ atMs }) => atMs > fromMs && atMs < fromMs + 5000);
    const near = (ms) => edges.some((edgeMs) => ms >= edgeMs - 1 && ms <= edgeMs + 5);
    const wrong = during.filter(({ atMs, force }) => {
      const broken = edges.filter((edgeMs) => edgeMs <= atMs - fromMs).length % 2 === 1;
      return !near(atMs - fromMs) && Math.abs(force.x - (broken ? 0 : CUBE.pushN)) > 0.1;
    });
    assert.ok(edges.length >= 6);
    assert.equal(wrong.length, 0);
  });

  /** Each begins a fault with `true`, and ends it with `false`. */
  const CUTS = {
    "the page stalls": (on) => (drawing = !on),
    "the service is late": (on) => (device.sockets[0].answerMs = on ? 80 : 1),
  };
  for (const [name, fault] of Object.entries(CUTS))
    for (const progress of [0.1, 0.99])
      it(`presents a threshold interval again if ${name} at ${progress} of it`, async () => {
        await startInterval({ preset: "fire-4", seating: "dedicated" });
        await time.until(() => view.progress >= progress);
        const cutMs = time.nowMs;
        fault(true);
        await time.advance(80);
        fault(false);
        await time.advance(30);
        assert.deepEqual([view.progress, view.cut], [0, true]);
        await time.until(() => view.step === "answer");
        // The force takes a second to return, and then a whole interval must pass.
        assert.ok(time.nowMs - cutMs > 6000 && time.nowMs - cutMs < 9000, `${time.nowMs - cutMs} ms`);
        assert.deepEqual([view.answered, view.cut], [0, undefined]);
      });

  it("finishes a threshold interval whose long breaks make the hand lurch, on a slow service", async () => {
    await startInterval({ rules: { staircase: { starts: [200] } } });
    device.sockets[0].answerMs = 8;
    const fromMs = time.nowMs;
    await time.until(() => view.step === "answer", 20_000);
    assert.ok(time.nowMs - fromMs < 6000, `${time.nowMs - fromMs} ms`);
  });

  it("voids a threshold interval in which the device is turned off", async () => {
    await startInterval();
    await time.until(() => view.progress > 0.1);
    device.stop();
    await time.advance(30);
    assert.equal(view.cut, true);
  });

  it("pushes back from a balloon as hard as the game says", async () => {
    await open("balloon", BalloonRoom, { position: add(CENTRES[0], vec(0, 0, 0.2)), scale: 4 });
    await reach(vec(0, 0, -0.025), 1000);
    await time.advance(1500);
    assert.ok(service.force.z > 1 && distance(service.force, view.force) < 0.02, `${service.force.z} N`);
  });

  it("has a cube's weight once it is lifted, and drags without a buzz", async () => {
    await open("cubes", CubesRoom, { position: add(restOf(1), vec(0, 0.1, 0)), scale: 2, gain: 1 / 3 });
    await reach(vec(0, -0.02, 0), 500);
    await reach(vec(0, 0.02, 0), 500);
    await time.advance(2000);
    assert.ok(distance(service.force, vec(0, -1 / 3, 0)) < 0.02, `${service.force.y} N`);
    await reach(vec(0.2, 0.02, 0), 1500);
    const forces = service.commands.slice(-200).map(({ force }) => force);
    const jumpN = Math.max(...forces.slice(1).map((force, i) => distance(force, forces[i])));
    assert.ok(length(forces[0]) > 0.8 && jumpN < 0.03, `${length(forces[0])} N, in steps of ${jumpN} N`);
  });
});
