import { Client, ErrorCode, type Room } from "@colyseus/sdk";
import { nanoid } from "nanoid";
import type { PageGame } from "../../gamekit/game.ts";
import type { PageConfig } from "../../schema/page.ts";
import { PROTOCOL, ProtocolError, protocolMismatch, UNSTATED_PROTOCOL } from "../../schema/protocol.ts";
import { gameOfCard } from "./games.ts";
import { recall, remember } from "./storage.ts";

const TOKEN_ITEM = "lagroom/seat/1";
const KEY_ITEM = "lagroom/seat-key/1";

/** This browser's secret. A room gives a kept seat back to any tab that joins with it, and never one that is in use. */
export function seatKey(): string {
  const key = recall<string>("localStorage", KEY_ITEM) ?? nanoid();
  remember("localStorage", KEY_ITEM, key);
  return key;
}

/** The landing page's address, with the visitor's token if the present one has it. */
export function homeLink(): URL {
  const home = new URL(location.href);
  for (const key of [...home.searchParams.keys()]) if (key !== "token") home.searchParams.delete(key);
  return home;
}

/** The server that gave us the page. */
export class Server {
  readonly sdk: Client;

  private constructor(
    readonly config: PageConfig,
    readonly link: URLSearchParams,
    /** The games that the page can show. It offers only those in `config.games`. */
    readonly games: readonly PageGame[],
  ) {
    this.sdk = new Client(new URL(config.endpoint, location.href).href);
    const token = link.get("token") ?? config.token;
    if (token) this.sdk.http.authToken = token;
  }

  /** The link's fragment counts as part of its query. It suits a token, since it reaches no server's log. */
  static async open(): Promise<Server> {
    const response = await fetch("config.json");
    if (!response.ok) throw new Error(`The server refused the page's settings (${response.status}).`);
    const link = new URLSearchParams(`${location.search}&${location.hash.slice(1)}`);
    const config = (await response.json()) as PageConfig;
    const { protocol = UNSTATED_PROTOCOL } = config;
    if (protocol !== PROTOCOL) throw new ProtocolError(protocolMismatch(PROTOCOL, protocol));
    const games = config.cards.map((card) => gameOfCard(card, response.url));
    return new Server(config, link, games);
  }

  /** Lets a reload of this tab return to the room's seat, through `resume`. */
  keepSeat(room: Room): void {
    // The token is stored only between two pages. A duplicated tab copies the storage, and would take this one's seat.
    const item = `${TOKEN_ITEM}/${room.roomId}`;
    addEventListener("pagehide", () => remember("sessionStorage", item, room.reconnectionToken));
    remember("sessionStorage", item, null);
  }

  /** The room that this tab was in, if the seat is still kept. */
  async resume(code: string): Promise<Room | undefined> {
    const token = recall<string>("sessionStorage", `${TOKEN_ITEM}/${code}`);
    return token ? this.sdk.reconnect(token).catch(() => undefined) : undefined;
  }

  /** Codes are upper case. People type them in any case, with spaces or dashes, or paste the whole link. */
  join(typed: string, options: object): Promise<Room> {
    const code = (/[?&#]room=(\w+)/.exec(typed)?.[1] ?? typed).replace(/\W/g, "").toUpperCase();
    return this.sdk.joinById(code || "-", options);
  }
}

/** What went wrong in getting into a room, and what to do about it. */
export function explain(error: unknown): string {
  const { code, message = String(error) } = error as { code?: unknown; message?: string };
  if (/is (locked|already full)/.test(message)) return "That room is full. Ask for another code, or create a room.";
  if (code === ErrorCode.MATCHMAKE_INVALID_ROOM_ID)
    return "No room has that code. Check it, or ask for a new link: a room closes when its last player leaves.";
  if (code === ErrorCode.AUTH_FAILED || code === 401)
    return "The server did not let you in. Sign in to its site, or ask for a new link.";
  if (/fetch|network|load failed|dynamically imported/i.test(message) || !message)
    return "The server does not answer. Check that it is running and that you are on its network, then try again.";
  if (/WebGL/.test(message)) return "This browser cannot draw in 3D. Turn on graphics acceleration, or try another.";
  return message;
}
