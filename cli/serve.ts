import type { AddressInfo } from "node:net";
import { Command, Option } from "commander";
import { whole } from "./arguments.ts";

export const serveCommand = new Command("serve")
  .description("serve every game and the page")
  .addOption(new Option("--port <n>", "the port").env("PORT").argParser(whole).default(2567))
  .action(async ({ port }: { port: number }) => {
    const { default: arena } = await import("../arena.config.ts");
    const server = arena();
    await server.listen(port, "127.0.0.1");
    console.log(`Play at http://localhost:${(server.transport.server!.address() as AddressInfo).port}/`);
  });
