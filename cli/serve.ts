import { join } from "node:path";
import { Command } from "commander";
import { listen, type ListenOptions, listenOptions, qrCode } from "./listen.ts";

export const serveCommand = new Command("serve").description("serve every game and the page");
for (const option of listenOptions()) serveCommand.addOption(option);

serveCommand
  .option("--data <folder>", "where the console's token and a generated certificate are kept", "lagroom-data")
  .option("--public", "for a server that strangers can reach: no bots, and no choice of links")
  .action(async (options: ListenOptions & { public?: boolean }) => {
    const { default: arena } = await import("../arena.config.ts");
    const [url, ...others] = await listen(options, (server) => arena(server, options.data, !options.public));
    console.log(`Play at ${url}`);
    console.log(`The console is at ${url}console/, and its token in ${join(options.data, "console-token")}.`);
    if (!options.public)
      console.log("Visitors can start bots and choose links. If strangers can get here, add --public.");
    if (!options.lan) return console.log("For headsets and phones on your network, add --lan.");
    if (others.length > 0) console.log(`Or, on another of this machine's networks: ${others.join(" ")}`);
    console.log(qrCode(url!));
    if (!options.cert) console.log("Each browser warns once about the certificate. Choose Advanced, then Proceed.");
  });
