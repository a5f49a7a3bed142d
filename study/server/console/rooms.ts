import { matchMaker, type Room } from "@colyseus/core";
import { parseDocument } from "yaml";
import { LagroomError, quote } from "../../../core/error.ts";
import { type ImpairmentPlugin, parseLink } from "../../../impairment/index.ts";
import type { Command, RoomOverview } from "../../overview.ts";
import { GameRoom } from "../../../gamekit/room/room.ts";
import { DatagramPlugin } from "../../../plugins/datagrams/plugin.ts";
import type { MotionPlugin } from "../../../plugins/motion/plugin.ts";
import { pluginOf } from "../../../core/plugin-of.ts";

/** A trace's samples would be megabytes. */
const brief = (key: string, value: unknown): unknown => (key === "trace" ? "recorded" : value);

/** A room of this process, as the console shows it. */
export function overviewOf(room: Room): RoomOverview {
  const impairment = pluginOf<ImpairmentPlugin>(room, "impairment");
  const motion = pluginOf<MotionPlugin>(room, "motion");
  return {
    ...{ roomId: room.roomId, processId: matchMaker.processId, name: room.roomName },
    phase: room instanceof GameRoom ? (room as GameRoom).state.phase : undefined,
    clients: room.clients.map((client) => {
      const { sessionId } = client;
      const [player, stats] = [motion?.playerOf(client), impairment?.stats(sessionId)];
      const link = stats && { profile: JSON.stringify(impairment?.profileOf(sessionId) ?? {}, brief), stats };
      const path = DatagramPlugin.pathOf(room, client);
      if (!player) return { sessionId, path, link };
      const { seat, name, bot, ready, away } = player.state;
      return { sessionId, path, link, player: { seat, name, bot, ready, away, rttMs: player.rttMs } };
    }),
  };
}

/** Reads a link as a plan has it, in YAML or JSON. It never reads a file. */
function typedLink(text: string): unknown {
  const plain = text.replaceAll("\u00a0", " ").trim();
  const yaml = parseDocument(plain.replace(/^([\d.]+) ?ms$/i, "$1"), { prettyErrors: false });
  try {
    if (yaml.errors[0]) throw yaml.errors[0];
    return yaml.toJS();
  } catch (error) {
    const mend = "Give a preset, a delay in ms, or a profile such as { delayMs: 100, jitterMs: 10 }.";
    throw new LagroomError(`The link cannot be read: ${(error as Error).message}. ${mend}`);
  }
}

/** Changes a link in a room of this process. Returns the client's seat, if it is in one of our games. */
export function setLink({ roomId, sessionId, link: given }: Extract<Command, { type: "link" }>): number | undefined {
  const room = matchMaker.getLocalRoomById(roomId) as Room | undefined;
  const impairment = room && pluginOf<ImpairmentPlugin>(room, "impairment");
  if (!impairment) throw new LagroomError(`There is no room ${quote(roomId)} with ImpairmentPlugin.`);
  const link = parseLink(typeof given === "string" ? typedLink(given) : given);
  const seated = room instanceof GameRoom && room.motion.players.find(({ client }) => client.sessionId === sessionId);
  // A game's reference netcode takes its delays from the seats' links, so the game has to know.
  if (seated) room.setLink(seated.seat, link);
  else impairment.set(sessionId, link);
  return seated ? seated.seat : undefined;
}
