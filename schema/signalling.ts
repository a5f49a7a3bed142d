// How the two ends of a WebRTC channel are introduced. No session description crosses the wire: each end sends three
// strings and writes the other's description itself, so a client has no way to name an address.

export interface Credentials {
  ufrag: string;
  pwd: string;
  /** The SHA-256 of the DTLS certificate, as pairs of hexadecimal digits with colons. */
  fingerprint: string;
}

/** A client's request for a channel, which replaces any that it had. One whose socket brings its own has no `webrtc`. */
export interface Offer {
  attempt: number;
  webrtc?: Credentials;
}

export interface Answer extends Credentials {
  attempt: number;
  /** Where the server's UDP port may be reached. */
  addresses: string[];
  port: number;
}

/** Both ends create this data channel, so none has to be announced. */
export const CHANNEL_ID = 0;

export function credentialsOf(description: string): Credentials {
  const field = (name: string): string => new RegExp(`^a=${name}(\\S+)`, "m").exec(description)?.[1] ?? "";
  return { ufrag: field("ice-ufrag:"), pwd: field("ice-pwd:"), fingerprint: field("fingerprint:sha-256 ") };
}

/** The client begins the DTLS handshake, since it is the first to know that the path works. */
export const describeOffer = (credentials: Credentials): string => describe(credentials, "active", []);

export function describeAnswer(answer: Answer): string {
  const candidates = answer.addresses.map(
    (address, i) => `a=candidate:${i + 1} 1 UDP ${2_130_706_431 - 256 * i} ${address} ${answer.port} typ host`,
  );
  return describe(answer, "passive", candidates);
}

function describe({ ufrag, pwd, fingerprint }: Credentials, setup: string, candidates: string[]): string {
  return [
    ...["v=0", "o=- 1 0 IN IP4 0.0.0.0", "s=-", "t=0 0", "a=group:BUNDLE 0"],
    ...["m=application 9 UDP/DTLS/SCTP webrtc-datachannel", "c=IN IP4 0.0.0.0", "a=mid:0", "a=sctp-port:5000"],
    ...[`a=ice-ufrag:${ufrag}`, `a=ice-pwd:${pwd}`, `a=fingerprint:sha-256 ${fingerprint}`, `a=setup:${setup}`],
    ...candidates,
    "",
  ].join("\r\n");
}
