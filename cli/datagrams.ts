import { Option } from "commander";

export const datagramsOption = (): Option =>
  new Option("--datagrams", "give each client a datagram channel, on the UDP port of the same number");

/** A server that lacks the library would say so only when its first client asked for a channel. */
export async function requireWebRtc(): Promise<void> {
  await (await import("../plugins/datagrams/webrtc.ts")).loadWebRtc();
}
