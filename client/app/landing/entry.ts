import type { Room } from "@colyseus/sdk";
import type { PageGame } from "../../../gamekit/game.ts";
import type { preload, Shell } from "../play/shell.ts";
import { preferences } from "../preferences.ts";
import { homeLink, seatKey, type Server } from "../server.ts";

/** three, and all that draws, is fetched only now. */
export const loadShell = (): Promise<{ Shell: typeof Shell; preload: typeof preload }> => import("../play/shell.ts");

const IN_ROOM = "room";
let shell: Shell | undefined;

const who = (): object => ({ seatKey: seatKey(), ...(preferences.name && { name: preferences.name }) });

/** Shows a room, and lets a reload return to it. */
export async function enter(server: Server, room: Room): Promise<void> {
  try {
    server.keepSeat(room);
    const { Shell } = await loadShell();
    shell ??= new Shell(server);
    const loading = shell.panels.show({ title: "Loading the game…" });
    await shell.play(room).finally(() => loading.close());
  } catch (error) {
    void room.leave();
    throw error;
  }
  const link = new URL(location.href);
  for (const key of ["game", "start"]) link.searchParams.delete(key);
  link.searchParams.set("room", room.roomId);
  // The landing page goes into the history behind the room, once, so that Back leads to it.
  if (history.state === IN_ROOM) return history.replaceState(IN_ROOM, "", link);
  history.replaceState(null, "", homeLink());
  history.pushState(IN_ROOM, "", link);
}

/** Back leaves the room for the landing page, and Forward opens the room's link again. */
export function followHistory(): void {
  addEventListener("popstate", () => {
    if (shell?.match && !new URLSearchParams(location.search).has("room")) void shell.quit();
    else if (!shell?.match && history.state === IN_ROOM) location.reload();
  });
}

/** Only those who are given its code can find a room that is created here. */
export async function create(server: Server, game: PageGame, options: object): Promise<void> {
  // A player's physics arrives while the room is being made. `enter` waits for it, and reports a failure.
  (await loadShell()).preload(game, "spectate" in options).catch(() => undefined);
  await enter(
    server,
    await server.sdk.create(server.config.games[game.name]!.room, { ...who(), private: true, ...options }),
  );
}

export async function join(server: Server, code: string, options: object): Promise<void> {
  await loadShell();
  await enter(server, await server.join(code, { ...who(), ...options }));
}
