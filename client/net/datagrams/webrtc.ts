// The client's end of a WebRTC data channel.
import type { Channel, Receive } from "../../../core/channel.ts";
import {
  type Answer,
  CHANNEL_ID,
  type Credentials,
  credentialsOf,
  describeAnswer,
} from "../../../schema/signalling.ts";

/** A browser counts what one frame sends as buffered until the frame has ended. Beyond that, the channel is stuck. */
const MOST_BUFFERED_BYTES = 8000;

export const hasWebRtc = (): boolean => typeof RTCPeerConnection === "function";

/** The channel drops what it is given until it is open, which may be never. `signal` takes an offer to the server. */
export function dialWebRtc(signal: (offer: Credentials) => Promise<Answer>, receive: Receive): Channel {
  const peer = new RTCPeerConnection({ iceServers: [] });
  const data = peer.createDataChannel("", { negotiated: true, id: CHANNEL_ID, ordered: false, maxRetransmits: 0 });
  data.binaryType = "arraybuffer";
  data.onmessage = (event: MessageEvent<ArrayBuffer>) => receive(new Uint8Array(event.data));
  const close = (): void => {
    data.close();
    peer.close();
  };
  const connect = async (): Promise<void> => {
    const offer = await peer.createOffer();
    await peer.setLocalDescription(offer);
    const answer = await signal(credentialsOf(offer.sdp!));
    await peer.setRemoteDescription({ type: "answer", sdp: describeAnswer(answer) });
  };
  // A channel that fails is as one that is blocked: the socket carries on, and another is tried later.
  connect().catch(close);
  return {
    send(datagram) {
      try {
        if (data.readyState === "open" && data.bufferedAmount < MOST_BUFFERED_BYTES) data.send(datagram.slice());
      } catch {
        close();
      }
    },
    close,
  };
}
