import type { Client, Room } from "@colyseus/core";
import { z } from "zod";
import { LagroomError, quote } from "../../core/error.ts";
import { refuse } from "../../plugins/guard/refusals.ts";
import type { Player } from "../../plugins/motion/player.ts";
import type { MotionPlugin } from "../../plugins/motion/plugin.ts";
import { MESSAGE } from "../../schema/messages.ts";
import { type Choices, choiceSchema } from "./choices.ts";
import type { Trials } from "./trials.ts";

/** The parts of a room that its players' messages reach. */
interface Recipients {
  motion: MotionPlugin;
  trials: Trials;
  choices: Choices;
  askForBots(): void;
}

/** The client's player. A spectator is refused. */
export function seatedPlayer(motion: MotionPlugin, client: Client): Player {
  const player = motion.playerOf(client);
  if (!player) throw new LagroomError("A spectator cannot do that.");
  return player;
}

/** Handles the messages that every game has, and refuses any that the room does not know. */
export function handleMessages(room: Room, { motion, trials, choices, askForBots }: Recipients): void {
  room.onMessage("*", (client, type) =>
    refuse(client, { reason: "unknown-message", message: `This room has no message ${quote(type)}.` }),
  );
  motion.onMessage(MESSAGE.ready, z.boolean(), (client, ready) => {
    if (!trials.running) seatedPlayer(motion, client).state.ready = ready;
  });
  motion.onMessage(MESSAGE.bots, z.undefined(), (client) => {
    seatedPlayer(motion, client);
    askForBots();
  });
  motion.onMessage(MESSAGE.choose, choiceSchema, (client, chosen) =>
    choices.make(seatedPlayer(motion, client).seat, chosen),
  );
}
