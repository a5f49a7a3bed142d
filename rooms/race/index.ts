import { defineGame } from "../../api/server.ts";
import { RaceRoom } from "./room.ts";
import { study } from "./study.ts";

export default defineGame({
  name: "race",
  title: "Race",
  paper: "Pantel and Wolf 2002",
  sentence: "Race model cars for five laps, from above the track or from the cockpit.",
  presets: ["race-0", "race-50", "race-100", "race-200", "race-500"],
  picture: new URL("./scene/picture.jpg", import.meta.url),
  room: RaceRoom,
  client: () => import("./client.ts"),
  bot: () => import("./kit.ts"),
  scene: () => import("./scene/index.ts"),
  study,
});
