import { CloseCode } from "@colyseus/sdk";
import type { Session } from "../../net/session.ts";
import type { OpenPanel, Panel } from "../panels/panels.ts";
import type { Host } from "./host.ts";

/** After a reconnect, the server may still say for a moment that a hand holds something. */
const SETTLE_MS = 250;
/** With at most 5 s between tries, this outlasts the 120 s for which a seat is kept. */
const MOST_RETRIES = 30;
const SILENT = "The server is not answering, so what you see is out of date. If this lasts, the page reconnects.";

/** Tells the player what has become of the connection, and of what the server refused. */
export class Connection {
  #panel: OpenPanel | undefined;
  /** It is 0 while all is well, which spares a frame reading the clock. */
  #sureFromMs = 0;
  #disposed = false;

  constructor(
    readonly host: Host,
    readonly session: Session,
    readonly managed = false,
  ) {
    const { room, events } = session;
    room.reconnection.maxRetries = MOST_RETRIES;
    const leave = [{ label: "Back to the games", press: () => void host.quit() }];
    room.onDrop(() => {
      this.#sureFromMs = Infinity;
      const text = [
        "The server stopped answering. Your seat is kept for two minutes while the page tries to get back.",
        "Check your network, and that the server is running.",
      ];
      this.#show({ title: "Reconnecting…", text, buttons: leave });
    });
    events.on("resumed", () => {
      this.#sureFromMs = performance.now() + SETTLE_MS;
      this.#panel?.close();
      if (!managed) host.hud.say("Connected again");
    });
    room.onLeave((code, reason) => {
      this.#sureFromMs = Infinity;
      const why = code === CloseCode.SERVER_SHUTDOWN ? "The server was shut down." : reason || "The room has closed.";
      const again = { label: "Try again", primary: true, press: () => location.reload() };
      const text = [why, "Try again once the server is back. If the room is gone, start a new one."];
      this.#show({ title: "The connection is lost", text, buttons: [again, ...leave] });
    });
    // A lost race for a body needs no words: the player sees who has it. The session mends a broken stream itself.
    events.on(
      "refused",
      ({ body, reason, message }) => body === undefined && reason !== "malformed" && host.hud.say(message),
    );
  }

  /** Nothing can be held while the server may not hear of its release. */
  get unsure(): boolean {
    if (this.#sureFromMs > 0 && performance.now() >= this.#sureFromMs) this.#sureFromMs = 0;
    return this.#sureFromMs > 0;
  }

  /**
   * The standing warnings. `others` come from the room's state, so they are shown only while that is current. An outage
   * that may be `planned` gets no word.
   */
  warnings(others: string[], planned = false): string[] {
    const { silent, room } = this.session;
    if (room.connection.isOpen && !silent) return others;
    // Once the socket is closed, a panel says more.
    return planned || (this.#panel && !room.connection.isOpen) ? [] : [SILENT];
  }

  dispose(): void {
    this.#disposed = true;
    this.#panel?.close();
  }

  #show(panel: Panel): void {
    this.#panel?.close();
    // Whoever manages the session says what a closed room means, and a drop there may be planned.
    if (!this.#disposed && !this.managed) this.#panel = this.host.panels.show(panel);
  }
}
