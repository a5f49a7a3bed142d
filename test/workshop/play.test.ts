import assert from "node:assert/strict";
import { simulate, VirtualTime } from "colyseus-lagroom/loadtest";
import { vec, Vec3 } from "colyseus-lagroom/schema";
import { workshopPhysics } from "../../examples/workshop/client.ts";
import workshop from "../../examples/workshop/index.ts";
import { DOOR, DRAWER, HOOP, LIFT, RACK, SOCKET, STACK } from "../../examples/workshop/rules/layout.ts";

const physics = await workshopPhysics();
const sum = (counts) => counts.reduce((a, b) => a + b, 0);

describe("the workshop's bots", () => {
  for (const netcode of ["adaptive", "reference"] as const) {
    it(`keep a rally going through a timed match on a bad link, under ${netcode}`, async () => {
      const rules = { match: "timed", seconds: 9 };
      const { trials } = await simulate({ game: workshop, netcode, preset: "3g", rules, skills: ["expert"] });
      const [{ completed, completionS, rallyLengths, longestRally, seatReturns }] = trials as any;
      assert.deepEqual([completed, completionS, longestRally], [true, 9, Math.max(...rallyLengths)]);
      assert.ok(Math.min(...seatReturns) >= 2 && sum(seatReturns) < sum(rallyLengths), JSON.stringify(trials));
    });
  }

  it("hit no harder under reference on a clean link, where the other's screen bounces the ball off their bat first", async () => {
    let highestM = 0;
    const onTrial = ({ frames: [views] }) =>
      (highestM = Math.max(...views.map(({ bodies }) => bodies[0].pose.position.y)));
    await simulate({
      game: workshop,
      netcode: "reference",
      preset: "clean",
      rules: { match: "timed", seconds: 12 },
      onTrial,
    });
    assert.ok(highestM > 1.2 && highestM < 1.9, `The ball rose to ${highestM} m.`);
  });

  it("play a scored match to its end, in which the server's calls are those that the screens show", async () => {
    const shown = [0, 0];
    const onTrial = ({ frames: [views] }) => {
      // The judge here knows only who hit last, and whether the ball was then drawn rising off the far half.
      let [striker, landed] = [0, false];
      const balls = views.map(({ bodies }) => bodies[0].pose.position);
      for (let i = 2; i < balls.length; i++) {
        const [a, b, c] = balls.slice(i - 2, i + 1);
        const bat = [1, 2].find((seat) => Vec3.distance(views[i].bodies[seat].pose.position, b) < 0.3);
        const away = bat === 1 ? -1 : 1;
        if (bat && (c.z - b.z) * away > 0 && (b.z - a.z) * away <= 0 && views[i].bodies[0].mode === "flight")
          [striker, landed] = [bat, false];
        else if (b.y < a.y && c.y > b.y && b.y > 0.7 && b.z > 0 === (striker === 2)) landed = true;
        if (!striker || (c.y > 0.5 && views[i].bodies[0].mode === "flight" && i < balls.length - 1)) continue;
        shown[(landed ? striker : 3 - striker) - 1]++;
        striker = 0;
      }
    };
    const rules = { match: "scored", points: 2 };
    const { trials } = await simulate({
      game: workshop,
      preset: "wifi-congested",
      rules,
      skills: ["beginner"],
      onTrial,
    });
    const [{ completed, seatPoints, rallies }] = trials as any;
    assert.ok(completed && Math.abs(seatPoints[0] - seatPoints[1]) === 2, JSON.stringify(trials));
    assert.deepEqual([seatPoints, rallies], [shown, sum(shown)]);
  });
});

describe("the workshop's toys, on a bad link,", () => {
  let time, ada, room;
  const read = (id) => room.authority.read(id);
  async function start(at) {
    time = await VirtualTime.start({ workshop: workshop.room });
    ada = await time.player("workshop", { physics, link: "3g", at });
    room = time.room(ada.room.roomId);
  }
  afterEach(() => time.stop());

  it("count a basket once, and none for a miss, and put each ball back", async () => {
    await start(vec(3.3, 0, -1));
    for (const [id, wideM] of [
      ["basketball 3", 0],
      ["basketball 2", 1],
    ] as const) {
      await ada.grab(id);
      await ada.walk(vec(3.3, 0, -1.4));
      await ada.throw(Vec3.add(HOOP.centre, vec(-wideM, 0, 0)), { flightS: 1.1 });
      await ada.pause(1000);
      await ada.until(() => read(id).mode === "rest" && Vec3.distance(read(id).position, RACK.centre) < 0.4);
      assert.deepEqual([...room.state.baskets], [1, 0]);
    }
  });

  it("run the lift, with its crate, on the battery from the drawer", async () => {
    await start(vec(-2.2, 0, -3));
    const handle = Vec3.add(DRAWER.position, vec(0, 0, DRAWER.size.z / 2 + 0.02));
    await ada.grab("drawer", { at: handle });
    await ada.reach(Vec3.add(handle, vec(0, 0, DRAWER.travelM)));
    await ada.release();
    await ada.until(() => read("battery").mode === "rest" && read("drawer").mode === "rest");
    assert.ok(read("battery").position.z > -3.7 && read("battery").position.y > 0.7, JSON.stringify(read("battery")));
    await ada.grab("battery");
    await ada.reach(SOCKET.position);
    assert.equal(room.authority.platforms.read(LIFT.id).position.y, LIFT.low.y);
    await ada.release();
    await ada.until(() => ada.body("cargo").pose.position.y > LIFT.riseM + 0.29, { withinMs: 9000 });
  });

  it("let the bowling ball out of the locker, to topple the crates, which are then stacked again", async () => {
    await start(vec(1.1, 0, -3));
    await ada.grab("door", { at: Vec3.add(DOOR.position, vec(-0.35, 0, 0.05)) });
    for (const at of [vec(1.3, 1, -3.3), vec(1.9, 1, -3.05)]) await ada.reach(at);
    await ada.release();
    assert.ok(read("door").angleRad > 1.4);
    await ada.grab("bowl");
    await ada.walk(vec(1.4, 0, -2.9));
    await ada.walk(vec(-1.2, 0, STACK.z));
    await ada.throw(Vec3.add(STACK, vec(0, 0.6, 0)), { flightS: 0.3 });
    await ada.until(() => ada.body("crate 6").pose.position.y < 0.7, { withinMs: 5000 });
    await ada.until(() => ada.body("crate 6").pose.position.y > 0.89, { withinMs: 15_000 });
    room.trials.start();
    await ada.until(() => Math.abs(ada.body("door").angleRad) < 0.01, {
      withinMs: 3000,
    });
  });

  it("offer the serve only while the players hold their bats", async () => {
    await start(vec(0, 0, 2));
    await ada.grab("bat 1");
    await ada.until(() => !ada.body("ball").locked, { withinMs: 1000 });
    await ada.release();
    await ada.until(() => ada.body("ball").locked, { withinMs: 1000 });
  });

  it("are locked in a match, and so is the other player's bat", async () => {
    await start(vec(0, 0, 2));
    room.configure({ rules: { match: "scored" } });
    await ada.pause(1000);
    assert.deepEqual(
      ada.bodies.filter(({ locked }) => !locked).map(({ id }) => id),
      ["bat 1"],
    );
  });
});
