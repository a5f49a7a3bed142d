import assert from "node:assert/strict";
import fc from "fast-check";
import { distance, vec } from "../../schema/index.ts";
import { inside } from "../../schema/vector.ts";
import { Table } from "../support/table.ts";

const SOCKET = vec(0.5, 1.2, 0.2);
const ZONE = { min: vec(0, 0.5, 0), max: vec(1, 1.5, 1) };
/** What the room does to a body, with the seat of the player whose move it is. */
const COMMANDS = {
  launch: (authority, id) => authority.launch(id, { velocity: vec(1, 3, 0) }),
  give: (authority, id, seat) => {
    if (["ball", "block", "door"].every((held) => authority.read(held).holder !== seat))
      authority.give(id, seat, "right");
  },
  place: (authority, id) => authority.place(id, { position: vec(0.6, id === "ball" ? 0.3 : 0.1, 0.5) }),
  lock: (authority, id, seat) => authority.lock(id, { seats: [seat] }),
};
const link = fc.record({ delayMs: fc.nat(600), jitterMs: fc.nat(60) });
const speed = fc.integer({ min: -3, max: 3 });
const move = fc.record({
  who: fc.nat(2),
  waitMs: fc.nat(700),
  what: fc.oneof(
    { weight: 5, arbitrary: fc.record({ type: fc.constant("grab"), body: fc.nat(2) }) },
    { weight: 4, arbitrary: fc.record({ type: fc.constant("throw"), velocity: fc.tuple(speed, speed, speed) }) },
    fc.record({ type: fc.constantFrom("drop", "reconnect", "hide") }),
    { weight: 3, arbitrary: fc.record({ type: fc.constant("insert") }) },
    fc.record({ type: fc.constant("drive"), angleRad: fc.nat(2) }),
    { weight: 2, arbitrary: fc.record({ type: fc.constant("second") }) },
    fc.record({ type: fc.constant("ferry"), x: fc.nat(2), y: fc.nat(1), angleRad: fc.nat(2) }),
    fc.record({ type: fc.constant("link"), link }),
    {
      weight: 3,
      arbitrary: fc.record({
        type: fc.constant("room"),
        command: fc.constantFrom(...Object.keys(COMMANDS)),
        id: fc.constantFrom("ball", "block"),
      }),
    },
  ),
});
const game = fc.record({
  links: fc.tuple(link, link, link),
  policy: fc.constantFrom("earliest", "last-request", "no-taking"),
  netcode: fc.nat(1),
  moves: fc.array(move, { minLength: 8, maxLength: 25 }),
});

function play(table, player, what) {
  if (what.type === "grab") {
    const { position } = player.seen.bodies[what.body].pose;
    Object.assign(player, { hidden: false, grip: false, velocity: vec(0, 0, 0) });
    let frames = 0;
    player.script = () =>
      ++frames === 2 && Object.assign(player, { hand: position, feet: vec(position.x, 0, position.z), grip: true });
  } else if (what.type === "insert") {
    let frames = 0;
    Object.assign(player, { hidden: false, hand: SOCKET, velocity: vec(0, 0, 0) });
    player.script = () => ++frames === 2 && (player.grip = false);
  } else if (what.type === "drive") table.authority.drive("door", { angleRad: what.angleRad });
  else if (what.type === "second")
    player.second = { hand: { ...player.hand, x: player.hand.x + 0.2 }, grip: !player.second?.grip };
  else if (what.type === "ferry") {
    const { platforms } = table.authority;
    if (table.room.state.shared.platforms.size === 0)
      platforms.add("deck", { position: vec(0, -0.045, 0), size: vec(3, 0.1, 3) });
    platforms.move("deck", { position: vec(what.x, what.y / 2 - 0.045, 0), durationS: 2 });
    platforms.turn("deck", { angleRad: what.angleRad, durationS: 2 });
  } else if (what.type === "room") COMMANDS[what.command](table.authority, what.id, player.seat);
  else if (what.type === "link") table.link(player, what.link);
  else if (what.type === "hide") player.hidden = true;
  else if (what.type !== "reconnect")
    Object.assign(player, { hidden: false, grip: false, velocity: vec(...(what.velocity ?? [0, 0, 0])) });
  else if (table.room.clients.get(player.session.room.sessionId)?.state === 1) table.cut(player);
}

describe("under random grabs, throws, drops, sockets, drives, platforms, commands of the room, reconnects and links", () => {
  it("the server never has two owners, and all clients converge", async () => {
    const property = fc.asyncProperty(game, async ({ links, policy, netcode, moves }) => {
      const table = await Table.open();
      try {
        const players = [
          await table.join(0, 0, links[0]),
          await table.join(1, 0, links[1]),
          await table.join(0, 1, links[2]),
        ];
        table.useNetcode(netcode);
        table.authority.add("block", { position: vec(0.6, 0.1, 0.5), policy, twoHands: true });
        const hinge = { pivot: vec(0, 0, 0.6), maxRad: 2 };
        table.authority.add("door", { position: vec(0.5, 1.2, 0.6), kind: "block", hinge, policy });
        table.authority.sockets.add("socket", { position: SOCKET });
        await table.put(vec(0.3, 1, 0.3), { policy });
        const states = [...table.room.state.shared.bodies.values()];
        const within = new Set();
        table.authority.addZone("zone", ZONE);
        table.authority.on("enter", ({ id }) => assert.ok(!within.has(id) && within.add(id), "it entered twice"));
        table.authority.on("leave", ({ id }) => assert.ok(within.delete(id), "it left without entering"));
        table.authority.on("hit", ({ id, other }) => assert.notEqual(id, other));
        const tenures = new Map();
        const check = (told) =>
          told.forEach(({ index, tenure, mode, holder, owner }) => {
            assert.equal(holder, mode === "held" ? owner : 0);
            if (mode === "held")
              assert.equal(tenures.get(`${index}/${tenure}`) ?? holder, holder, "one tenure had two holders");
            if (mode === "held") tenures.set(`${index}/${tenure}`, holder);
          });
        table.room.onBeforePatch = () => {
          check(states);
          assert.ok(
            states.filter(({ socket, mode }) => socket && mode === "rest").length <= 1,
            "a socket had two bodies",
          );
        };
        // The owners that clients were told of, for each tenure, must agree too.
        for (const { session } of players) session.events.on("patch", () => check([...session.shared.bodies.values()]));
        for (const { who, what, waitMs } of moves) {
          play(table, players[who], what);
          await table.time.advance(waitMs);
        }
        for (const player of players) player.hidden = false;
        await table.time.advance(5000);
        const readings = () => [...table.room.state.shared.bodies.keys()].map((id) => table.authority.read(id));
        // A body that lies against a held one is simulated for as long as that is held.
        const leans = ({ position, velocity }) =>
          distance(velocity, vec(0, 0, 0)) === 0 &&
          readings().some((held) => held.holder && distance(held.position, position) < 0.35);
        await table.time.until(
          () => readings().every((body, i) => body.mode !== "flight" || (states[i].streamed && leans(body))),
          40_000,
        );
        await table.time.advance(4000);
        for (const id of table.room.state.shared.bodies.keys())
          assert.equal(
            within.has(id),
            inside(ZONE, table.authority.read(id).position),
            `the zone is wrong about ${id}`,
          );
        states.forEach((state, i) => {
          const seen = players.map((player) => player.seen.bodies[i]);
          assert.deepEqual(
            seen.map(({ holder, mode, socket }) => [holder, mode, socket]),
            seen.map(() => [state.holder, state.mode, state.socket || undefined]),
          );
          const truth = state.owner ? seen[state.owner - 1].pose.position : table.authority.read(seen[0].id).position;
          for (const { pose } of seen)
            assert.ok(distance(pose.position, truth) <= (state.owner ? 0.003 : state.platform ? 1e-9 : 0));
        });
      } finally {
        await table.time.stop();
      }
    });
    await fc.assert(property, {
      seed: Number(process.env.SEED ?? 1),
      numRuns: Number(process.env.RUNS ?? 15),
      endOnFailure: true,
    });
  }).timeout(0);
});
