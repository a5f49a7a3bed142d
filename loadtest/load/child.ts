// Child processes whose functions are called from their parent, and which never outlive it.
import { fork } from "node:child_process";
import { once } from "node:events";
import { extname } from "node:path";
import { type BirpcReturn, createBirpc } from "birpc";
import { LagroomError } from "../../core/error.ts";

export interface Child<Api extends object> {
  call: BirpcReturn<Api, object>;
  stop(): Promise<void>;
}

/** Node's flags, but for a debugger's port and a program given as text, which each child would run again. */
export function inheritedFlags(flags = process.execArgv): string[] {
  const isText = (i: number): boolean => /^(-e|-p|-pe|--eval|--print|--input-type)$/.test(flags[i] ?? "");
  return flags.filter((flag, i) => !isText(i) && !isText(i - 1) && !/^--(inspect|eval=|input-type=)/.test(flag));
}

/** `name` is a module beside `base`, without its extension. It must call `answerParent`. */
export function startChild<Api extends object>(name: string, base: string, nodeFlags: string[] = []): Child<Api> {
  const child = fork(new URL(name + extname(base), base), {
    execArgv: [...inheritedFlags(), ...nodeFlags],
    serialization: "advanced",
    // Ctrl-C is for the parent, which winds its children down. Standard output is the parent's too.
    detached: true,
    stdio: ["ignore", 2, 2, "ipc"],
  });
  const call = createBirpc<Api, object>(
    {},
    { post: (data) => child.send(data, () => {}), on: (listener) => child.on("message", listener), timeout: -1 },
  );
  const ended = once(child, "exit").then(([code, signal]) =>
    call.$close(new LagroomError(`The ${name} process ended (${signal ?? `exit code ${code}`}).`)),
  );
  // A child that is stuck in a user's script would not notice that its parent has gone.
  const kill = (): void => void child.kill("SIGKILL");
  process.on("exit", kill);
  return {
    call,
    async stop() {
      process.off("exit", kill);
      kill();
      await ended;
    },
  };
}

export function answerParent(api: object): void {
  if (!process.connected) process.exit();
  process.on("disconnect", () => process.exit());
  createBirpc(api, { post: (data) => process.send?.(data), on: (listener) => process.on("message", listener) });
}
