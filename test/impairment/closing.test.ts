import assert from "node:assert/strict";
import { Room } from "@colyseus/core";
import { impaired, State } from "./rooms.ts";
import { inVirtualTime, open, time } from "./stage.ts";

class Logged extends Room {
  state = new State();
  log = [];
  messages = { note: (_client, value) => void this.log.push(value) };
  onLeave() {
    this.log.push("left");
  }
}

describe("a transport that removes its listeners as it closes, as WebTransport's does", () => {
  inVirtualTime({ logged: impaired(Logged) });

  for (const link of ["clean", 200])
    it(`still gives the room the last message and then the leave, on the link ${link}`, async () => {
      const { client, server } = await open("logged", link);
      const { ref: socket } = server.clients[0];
      client.send("note", "goodbye");
      await time.advance(20);
      socket.emit("close");
      socket.removeAllListeners();
      await time.advance(1000);
      assert.deepEqual(server.log, ["goodbye", "left"]);
      assert.deepEqual(socket.eventNames(), []);
    });
});
