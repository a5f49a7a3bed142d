import assert from "node:assert/strict";
import { IncomingMessage } from "node:http";
import { defineRoom } from "@colyseus/core";
import { ImpairmentPlugin, impairRoom, seatProfile } from "../../impairment/index.ts";
import * as server from "../../index.ts";
import * as lab from "../../loadtest/index.ts";
import * as study from "../../study/index.ts";
import { latinRow } from "../../study/plan/schedule.ts";

const request = new IncomingMessage(undefined);
const circle = {};
circle.self = circle;
const rows = [{ y: 1, x: 2 }];
const staircase = () => new study.Staircase({}, new study.Random(1));

const MISTAKES = [
  [() => server.lagroomRooms({ bot: true }), /unknown key "bot"/],
  [() => server.lagroomRooms({ games: "fire" }), /games is "fire"/],
  [() => server.lagroomPage({ endpoint: "localhost:2567" }), /endpoint is "localhost:2567"/],
  [() => server.lagroomPage(request), /Mount lagroomPage\(\), with the brackets/],
  [() => server.lagroomVitals(request), /Mount lagroomVitals\(\), with the brackets/],
  [() => server.lagroomVitals({ periodMs: 5 }), /takes no options/],
  [() => server.lagroomRedis("redis://:hunter2@localhost"), /^(?!.*hunter2).*REDIS_URL/],
  [() => server.lagroomRedis({ url: "redis://:hunter2@localhost" }), /^(?!.*hunter2).*REDIS_URL/],
  [() => new server.RecorderPlugin({ folder: "x" }), /unknown key "folder"/],
  [() => new server.RecorderPlugin("x"), /RecorderPlugin options: it is "x"/],
  [() => new server.RecorderPlugin({ dir: circle }), /dir is {"self":{"self"/],
  [() => new server.RecorderPlugin().start("x.mcap"), /has no room/],
  [() => new server.RecorderPlugin().event("goal"), /event to record: it is "goal"/],
  [() => new server.RecorderPlugin().view(1, {}), /a frame with nowMs/],
  [() => new ImpairmentPlugin("lte"), /ImpairmentPlugin options: it is "lte"/],
  [() => new ImpairmentPlugin({ playersChoose: "false" }), /playersChoose is "false"/],
  [() => new ImpairmentPlugin({ seed: {} }), /The seed is {}/],
  [() => new ImpairmentPlugin().clear({ sessionId: "a" }), /Give client.sessionId/],
  [() => impairRoom(Promise.resolve(), "lte"), /Await the join/],
  [() => impairRoom({}, "lte", { datagram: true }), /unknown key "datagram"/],
  [() => seatProfile("fire-3", 0), /no seat 0/],
  [() => seatProfile("fire-3", 1, "host"), /Unknown seating "host"/],
  [() => lab.loadKit("Fire"), /Unknown game "Fire"/],
  [() => lab.drive({}, {}, { onframe() {} }), /unknown key "onframe"/],
  [() => lab.drive(Promise.resolve(), {}), /needs a client/],
  [() => lab.simulate("fire"), /simulation: it is "fire"/],
  [() => lab.simulate({ game: "fire", skills: "usual" }), /skills is "usual"/],
  [() => lab.simulate({ game: "fire", trails: 2 }), /unknown key "trails"/],
  [() => lab.loadTest({ game: "fire", duration: 5 }), /unknown key "duration"/],
  [() => lab.loadTest({ game: "fire" }, { signal: new AbortController() }), /signal is/],
  [() => lab.searchRooms(), /search: it is nothing/],
  [() => lab.VirtualTime.start({ fire: "fire" }), /give a room's class/],
  [() => study.anova(rows, { value: "y", betwen: "x" }), /unknown key "betwen"/],
  [() => study.anova({ y: [1] }, { value: "y", between: "x" }), /Give an array of objects/],
  [() => study.contrasts(rows, { value: "y", within: "x", base: 1 }), /unknown key "base"/],
  [() => study.linearRegression(rows, { value: "y", predictors: "x" }), /predictors is "x"/],
  [() => study.logisticRegression(rows, { successes: "y", totals: "x" }), /unknown key "totals"/],
  [() => study.meanInterval(1, 2), /Give a list of numbers/],
  [() => new study.Random(), /The seed is nothing/],
  [() => new study.Staircase({}), /new Random/],
  [() => staircase().answer("no"), /answer: it is "no"/],
  [() => study.withLevel("lte", "delayMs", 5), /profile is "lte"/],
  [() => study.withLevel({}, "delayMs", undefined), /level is nothing/],
  [() => latinRow(4, -1), /row is -1/],
  [() => study.schedule({ game: "fire" }, 1), /defaults filled in/],
  [() => lab.openMatch(undefined, "fire", "fire", {}), /await loadKit/],
  [async () => lab.playTrial(undefined, Promise.resolve(), await lab.loadKit("race")), /await openMatch/],
  [() => study.readRecording(), /path of the recording: it is nothing/],
  [() => server.lagroomConsole({ tokn: "0123456789abcdef" }), /unknown key "tokn"/],
  [() => server.lagroomConsole({ token: 1234567890123456 }), /each of those is a string/],
  [() => server.limitRequests({ mostBytes: 1 }), /takes no options/],
  [() => study.writeReport("data", { every: 0 }), /unknown key "every"/],
  [() => study.readStudy({ dir: "data" }), /data folder: it is/],
];

describe("a mistake in an option or input", () => {
  it("is named", async () => {
    for (const [mistake, message] of MISTAKES)
      await assert.rejects(
        async () => mistake(),
        (error) =>
          (error instanceof server.LagroomError && message.test(error.message)) || assert.fail(`${mistake}: ${error}`),
        String(mistake),
      );
  });

  it("is named in what defineRoom is given, while a subclass keeps options of its own", async () => {
    class Themed extends server.FireRoom {
      onCreate(options) {
        return super.onCreate(options);
      }
    }
    const rooms = {
      misspelt: defineRoom(server.FireRoom, { presets: "fire-3" }),
      botless: defineRoom(server.FireRoom, { bots: true }),
      miscased: defineRoom(Themed, { playerschoose: true }),
      themed: defineRoom(Themed, { theme: "night" }),
    };
    const time = await lab.VirtualTime.start(rooms);
    const create = (name) => time.wait(time.client().create(name));
    try {
      await assert.rejects(create("misspelt"), /unknown key "presets". Choose from: .*preset,/);
      await assert.rejects(create("botless"), /bots need the option fillSeat/);
      await assert.rejects(create("miscased"), /Write playersChoose/);
      assert.equal((await create("themed")).name, "themed");
    } finally {
      await time.stop();
    }
  });

  it("is named in virtual time", async () => {
    const time = await lab.VirtualTime.start({});
    try {
      await assert.rejects(lab.VirtualTime.start({}), /virtual already/);
      await assert.rejects(time.advance(), /milliseconds to advance by: it is nothing/);
      await assert.rejects(time.until(Promise.resolve()), /use wait/);
      await assert.rejects(
        time.wait(() => true),
        /use until/,
      );
    } finally {
      await time.stop();
    }
  });
});
