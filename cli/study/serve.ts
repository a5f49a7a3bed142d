import { defineServer } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { loadKit } from "../../loadtest/games/index.ts";
import { measureWith } from "../../loadtest/study/measure.ts";
import { lagroomPage } from "../../gamekit/hosting/page.ts";
import { mountStudy } from "../../study/server/mount.ts";
import { Study } from "../../study/server/study.ts";
import type { Group } from "../../study/group.ts";
import type { Plan } from "../../study/plan/schema.ts";
import type { Folder } from "../../study/store/folder.ts";
import { listen, type ListenOptions } from "../listen.ts";

/** Serves a study to people, and prints their links. */
export async function serveStudy(folder: Folder, plan: Plan, groups: Group[], options: ListenOptions): Promise<void> {
  const study = new Study(folder, plan, groups, measureWith(await loadKit(plan.game)));
  const { rooms, routes } = mountStudy(study);
  const [address] = await listen(options, (http) => {
    const transport = new WebSocketTransport({ server: http });
    const server = defineServer({
      greet: false,
      transport,
      rooms,
      express: (app) => void app.use(routes, lagroomPage()),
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
