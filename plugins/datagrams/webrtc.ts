// The server's end of a WebRTC data channel. All of a process's channels share one UDP port.
import { networkInterfaces } from "node:os";
import { type Channel, LARGEST_DATAGRAM_BYTES, type Receive } from "../../core/channel.ts";
import { currentServer } from "../../core/colyseus/server.ts";
import { LagroomError } from "../../core/error.ts";
import { peer } from "../../core/peer.ts";
import { type Answer, CHANNEL_ID, type Credentials, credentialsOf, describeOffer } from "../../schema/signalling.ts";
import type { DatagramOptions } from "./options.ts";

type Library = typeof import("node-datachannel");

/** What SCTP holds for a client that acknowledges nothing is stale long before it fills this. */
const SCTP_BUFFER_BYTES = 64 * 1024;
/** An acknowledgement that waits this long can ride on the next frame, which saves a packet. */
const SCTP_ACK_MS = 100;

let library: Promise<Library> | undefined;

/** @internal */
export function loadWebRtc(): Promise<Library> {
  return (library ??= peer("node-datachannel", "A datagram channel", import("node-datachannel")).then((loaded) => {
    const [sendBufferSize, recvBufferSize] = [SCTP_BUFFER_BYTES, SCTP_BUFFER_BYTES];
    loaded.setSctpSettings({ sendBufferSize, recvBufferSize, delayedSackTime: SCTP_ACK_MS });
    return loaded;
  }));
}

function placeOf(options: DatagramOptions): { host: string; port: number } {
  const listening = currentServer().transport?.server?.address?.();
  const own = typeof listening === "object" ? listening : undefined;
  const { host = own?.address, port = own?.port } = options;
  if (host !== undefined && port !== undefined) return { host, port };
  throw new LagroomError("The server's transport does not say where it listens. Give datagrams a host and a port.");
}

/** The addresses of a bound port. Loopback is of use only on a machine that has no other. */
function addressesOf(host: string): string[] {
  if (host !== "0.0.0.0" && host !== "::") return [host];
  const outer = Object.values(networkInterfaces())
    .flatMap((list = []) => list)
    .filter(({ internal, family, scopeid }) => !internal && !scopeid && (host === "::" || family === "IPv4"));
  return outer.length > 0 ? outer.map(({ address }) => address) : ["127.0.0.1"];
}

/**
 * Opens a channel for the holder of `credentials`. It is given no ICE server and no candidate, so the only address
 * that it can learn is one from which a request has come that is signed with the answer's password.
 * @internal
 */
export function acceptWebRtc(
  { PeerConnection }: Library,
  options: DatagramOptions,
  credentials: Credentials,
  receive: Receive,
): { channel: Channel; answer: Omit<Answer, "attempt"> } {
  const { host, port } = placeOf(options);
  const connection = new PeerConnection("lagroom", {
    ...{ iceServers: [], enableIceUdpMux: true, bindAddress: host, portRangeBegin: port, portRangeEnd: port },
    maxMessageSize: LARGEST_DATAGRAM_BYTES,
  });
  try {
    // This call answers too, which binds the port. Were `setLocalDescription` to fail at that, it would abort the process.
    connection.setRemoteDescription(describeOffer(credentials), "offer");
  } catch (cause) {
    connection.close();
    throw new LagroomError(
      `UDP port ${port} of ${host} cannot be opened: it is in use, or that is no address of this machine. Give datagrams another port or host.`,
      { cause },
    );
  }
  const data = connection.createDataChannel("", {
    negotiated: true,
    id: CHANNEL_ID,
    unordered: true,
    maxRetransmits: 0,
  });
  let open = false;
  const close = (): void => {
    open = false;
    data.close();
    connection.close();
  };
  const send = (datagram: Uint8Array): void => {
    try {
      if (open && data.bufferedAmount() === 0) data.sendMessageBinary(datagram);
    } catch {
      // The library's own thread has closed the channel, and has yet to say so.
      open = false;
    }
  };
  data.onOpen(() => (open = true));
  data.onClosed(() => (open = false));
  data.onMessage((message) => (typeof message === "string" ? close() : receive(message as Buffer)));
  // What came on a second channel would pile up unread, outside the connection's limits.
  connection.onDataChannel((other) => {
    other.close();
    close();
  });
  const addresses = options.publicAddress ? [options.publicAddress] : addressesOf(host);
  return {
    channel: { send, close },
    answer: { ...credentialsOf(connection.localDescription()!.sdp), addresses, port },
  };
}
