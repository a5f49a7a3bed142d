import { defineGame } from "../../api/server.ts";
import { RingRoom } from "./room.ts";
import { study } from "./study.ts";

export default defineGame({
  name: "ring",
  title: "Ring",
  paper: "Qin et al. 2013",
  sentence: "Press on a ring from both sides, and carry it together from one pole to the other.",
  presets: ["ring-0", "ring-10", "ring-30", "ring-30-200", "ring-30-400"],
  picture: new URL("./scene/picture.jpg", import.meta.url),
  room: RingRoom,
  client: () => import("./client.ts"),
  bot: () => import("./kit.ts"),
  scene: () => import("./scene/index.ts"),
  study,
});
