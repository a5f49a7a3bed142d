import { defineGame } from "colyseus-lagroom";
import { WorkshopRoom } from "./room/index.ts";

export default defineGame({
  name: "workshop",
  title: "Workshop",
  sentence: "Play table tennis, shoot hoops, topple crates and ride a lift.",
  picture: new URL("./scene/picture.jpg", import.meta.url),
  room: WorkshopRoom,
  client: () => import("./client.ts"),
  bot: () => import("./kit.ts"),
  scene: () => import("./scene/index.ts"),
  study: {
    fields: {
      rallies: { label: "Rallies", meaning: "Rallies played, with one that the end of a timed match cut short" },
      meanRally: { label: "Mean rally (strokes)", meaning: "Strokes in a rally, with its serve" },
      longestRally: { label: "Longest rally (strokes)", meaning: "The most strokes in one rally" },
      rallyLengths: { label: "Rally lengths", meaning: "The strokes of each rally, in order" },
      seatPoints: { label: "Points", meaning: "Rallies that the player won" },
      seatReturns: { label: "Returns", meaning: "The player's strokes, besides serves, that landed or were played on" },
      maxJumpM: { label: "Largest jump (m)", meaning: "The furthest that the ball moved in one frame, in any view" },
      strokeGapS: { label: "Time between strokes (s)", meaning: "The mean within rallies, as seat 1 heard of them" },
      seatBaskets: { label: "Baskets", meaning: "Basketballs that the player put through the hoop" },
    },
  },
});
