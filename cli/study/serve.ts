import { defineServer } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { loadKit } from "../../loadtest/games/index.ts";
import { measureWith } from "../../loadtest/study/measure.ts";
import type { Game } from "../../gamekit/game.ts";
import { pageRoutes } from "../../gamekit/hosting/page.ts";
import { GAMES } from "../../rooms/index.ts";
import { mountStudy } from "../../study/server/mount.ts";
import { Study } from "../../study/server/study.ts";
import type { Group } from "../../study/group.ts";
import type { Plan } from "../../study/plan/schema.ts";
import type { Folder } from "../../study/store/folder.ts";
import { requireWebRtc } from "../datagrams.ts";
import { listen, type ListenOptions } from "../listen.ts";

/** Serves a study to people, and prints their links. */
export async function serveStudy(
  folder: Folder,
  plan: Plan,
  game: Game,
  groups: Group[],
  options: ListenOptions & { datagrams?: boolean },
): Promise<void> {
  if (options.datagrams) await requireWebRtc();
  const study = new Study(folder, plan, groups, game.bot && measureWith(await loadKit(game)));
  const { rooms, routes } = mountStudy(study, game, options.datagrams);
  const [address] = await listen(options, (http) => {
    const transport = new WebSocketTransport({ server: http });
    const server = defineServer({
      greet: false,
      transport,
      rooms,
      express: (app) => void app.use(routes, pageRoutes({}, GAMES)),
    });
    server.onBeforeShutdown(() => study.stop());
    return server;
  });

  console.log(`\nYour console: ${address}console/#token=${study.token}\n`);
  const open = groups.filter(({ closed }) => !closed);
  for (const { header } of open)
    for (const id of header.participants) console.log(`${id}  ${address}?study=${study.keyOf(id)}`);
  const next =
    open.length > 0 ? "\nGive each participant their own link." : "The console has the data, and can add a group.";
  console.log(`${next} Ctrl-C stops the study, and the same command resumes it.`);
}
