import { matchMaker, type Room } from "@colyseus/core";
import { customAlphabet } from "nanoid";

const CODE_LENGTH = 6;
/** A friend types the code, so it has no letters that look alike, and no vowels to spell words with. */
const newCode = customAlphabet("BCDFGHJKMNPQRTVWXYZ346789", CODE_LENGTH);

/** Colyseus's own ids are longer than a code, so a new room has one only when `devMode` restores it after a restart. */
export const hasCode = (room: Room): boolean => room.roomId.length === CODE_LENGTH;

/** Replaces the room's id by a short code that no other room has. */
export async function assignCode(room: Room): Promise<void> {
  do room.roomId = newCode();
  while (await matchMaker.getRoomById(room.roomId));
}
