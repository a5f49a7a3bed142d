import { join } from "node:path";
import { Command } from "commander";
import type { Game } from "../gamekit/game.ts";
import { openGame } from "../loadtest/games/open.ts";
import { GAMES } from "../rooms/index.ts";
import { datagramsOption, requireWebRtc } from "./datagrams.ts";
import { GAME_HELP, withoutScene } from "./games.ts";
import { listen, type ListenOptions, listenOptions, printWayIn } from "./listen.ts";

export const serveCommand = new Command("serve")
  .description("serve games and the page")
  .argument("[games...]", `${GAME_HELP} (default: all of Lagroom's)`)
  .option("--all", "serve all of Lagroom's games too");
for (const option of [...listenOptions(), datagramsOption()]) serveCommand.addOption(option);

serveCommand
  .option("--data <folder>", "where the console's token and a generated certificate are kept", "lagroom-data")
  .option("--public", "for a server that strangers can reach: no bots, and no choice of links")
  .action(
    async (given: string[], options: ListenOptions & { public?: boolean; all?: boolean; datagrams?: boolean }) => {
      const { default: arena } = await import("../arena.config.ts");
      if (options.datagrams) await requireWebRtc();
      const games = new Set<Game>(options.all || given.length === 0 ? GAMES : []);
      for (const game of given) games.add(await openGame(game));
      const unseen = await withoutScene([...games]);
      const urls = await listen(options, (server) =>
        arena(server, options.data, !options.public, [...games], options.datagrams),
      );
      const [url] = urls;
      console.log(`Play at ${url}`);
      for (const { name } of unseen) console.log(`The page does not offer ${name}, which has no scene.`);
      console.log(`The console is at ${url}console/, and its token in ${join(options.data, "console-token")}.`);
      if (!options.public)
        console.log("Visitors can start bots and choose links. If strangers can get here, add --public.");
      printWayIn(urls, options);
    },
  );
