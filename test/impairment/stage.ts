import assert from "node:assert/strict";
import { VirtualTime } from "../../loadtest/virtual/time.ts";
import { roundTrip } from "./rooms.ts";

export let time;

/** Gives each test of a suite a virtual time of its own, with the SDK's chatter silenced. */
export function inVirtualTime(rooms) {
  let logs;
  beforeEach(async () => {
    time = await VirtualTime.start(rooms);
    logs = { info: console.info, warn: console.warn };
    console.info = console.warn = () => {};
  });
  afterEach(async () => {
    await time.stop();
    Object.assign(console, logs);
  });
}

/** One room, with a client for each link. */
export async function open(name, ...links) {
  const clients = [];
  for (const net of links) {
    const sdk = time.client();
    const room = await time.wait(clients[0] ? sdk.joinById(clients[0].roomId, { net }) : sdk.create(name, { net }));
    room.reconnection.minUptime = 0;
    clients.push(room);
  }
  const server = time.room(clients[0].roomId);
  await time.until(() => clients.every((room) => room.state.things || room.state.x !== undefined));
  await time.advance(1500);
  return { clients, client: clients[0], id: clients[0].sessionId, server, plugin: server.plugins?.impairment };
}

export async function assertRoundTrips(clients, expectedMs) {
  const measured = await time.wait(Promise.all(clients.map(roundTrip)));
  // The in-memory socket takes up to 1 ms each way.
  const right = measured.every((ms, i) => ms >= expectedMs[i] && ms <= expectedMs[i] + 5);
  assert.ok(right, `measured ${measured}, expected ${expectedMs}`);
}

export async function stream(ms, periodMs, each) {
  let n = 0;
  const timer = setInterval(() => each(n++), periodMs);
  await time.advance(ms);
  clearInterval(timer);
  return Array.from({ length: n }, (_, i) => i);
}
