// A network of its own, with only loopback, in which the kernel can be told to drop packets.
import { type ChildProcess, execFileSync, spawn, spawnSync, type StdioOptions } from "node:child_process";
import { networkInterfaces } from "node:os";

const MARK = "LAGROOM_NAMESPACE";
/** Debian keeps `ip` and `nft` where only root's path looks. */
const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin:/sbin` };
const UNSHARE = ["--net", "--map-root-user", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];

export const isIsolated = (): boolean =>
  process.env[MARK] === "1" && Object.keys(networkInterfaces()).every((name) => name === "lo");

/** Why this machine cannot make such a network, or undefined if it can. */
export function whyNoNamespace(): string | undefined {
  const { status, stderr, error } = spawnSync("unshare", [...UNSHARE, "nft", "add table inet trial"], { env });
  if (status === 0) return undefined;
  return `no network namespace with nftables could be made (${error?.message ?? String(stderr).trim()}).`;
}

/** Runs Node in a new namespace, which ends with its last process. */
export function spawnIsolated(args: string[], stdio: StdioOptions): ChildProcess {
  return spawn("unshare", [...UNSHARE, process.execPath, "--import=tsx", ...args], {
    env: { ...env, [MARK]: "1" },
    stdio,
  });
}

/**
 * Drops this share of the packets that arrive, in place of what was dropped before. On loopback every packet arrives
 * once, whichever way it goes. One that was dropped as it left would be reported to its sender.
 */
export function dropPackets(share: number, protocols: "udp" | "tcp, udp" = "tcp, udp"): void {
  if (!isIsolated()) throw new Error("Packets are dropped only in a namespace that spawnIsolated has made.");
  const chance = share < 1 ? `numgen random mod 1000 < ${Math.round(1000 * share)}` : "";
  const rule = share > 0 ? `meta l4proto { ${protocols} } ${chance} drop;` : "";
  const input = `flush ruleset\ntable inet loss { chain in { type filter hook input priority 0; ${rule} }; }\n`;
  execFileSync("nft", ["-f", "-"], { env, input });
}
