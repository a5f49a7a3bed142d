import { defineGame } from "../../api/server.ts";
import { FireRoom } from "./room.ts";
import { study } from "./study.ts";

export default defineGame({
  name: "fire",
  title: "Fire",
  paper: "Milef et al. 2021",
  sentence: "Throw one extinguisher between three players to put out nine fires.",
  presets: ["fire-1", "fire-2", "fire-3", "fire-4", "fire-5"],
  picture: new URL("./scene/picture.jpg", import.meta.url),
  room: FireRoom,
  client: () => import("./client.ts"),
  bot: () => import("./kit.ts"),
  scene: () => import("./scene/index.ts"),
  study,
});
