import { loadWebRtc } from "../../plugins/datagrams/webrtc.ts";

const LOOPBACK: Record<string, string> = { "127.0.0.1": "127.0.0.1", localhost: "127.0.0.1", "[::1]": "::1" };

/** Gives this process's clients the WebRTC that a browser has. For a server on loopback they bind nothing else. */
export async function provideWebRtc(url: string): Promise<void> {
  await loadWebRtc();
  const polyfill = await import("node-datachannel/polyfill");
  const bindAddress = LOOPBACK[new URL(url).hostname];
  class RTCPeerConnection extends polyfill.RTCPeerConnection {
    constructor(config: object) {
      const bound = { iceServers: [], ...config, ...(bindAddress && { bindAddress }) };
      super(bound);
    }
  }
  Object.assign(globalThis, { RTCPeerConnection });
}
