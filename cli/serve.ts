import { Command } from "commander";
import { listen, type ListenOptions, listenOptions, qrCode } from "./listen.ts";

export const serveCommand = new Command("serve").description("serve every game and the page");
for (const option of listenOptions()) serveCommand.addOption(option);

serveCommand
  .option("--data <folder>", "where a generated certificate is kept", "lagroom-data")
  .action(async (options: ListenOptions) => {
    const { default: arena } = await import("../arena.config.ts");
    const [url, ...others] = await listen(options, arena);
    console.log(`Play at ${url}`);
    if (!options.lan) return console.log("For headsets and phones on your network, add --lan.");
    if (others.length > 0) console.log(`Or, on another of this machine's networks: ${others.join(" ")}`);
    console.log(qrCode(url!));
    if (!options.cert) console.log("Each browser warns once about the certificate. Choose Advanced, then Proceed.");
  });
