import { defineGame } from "../../api/server.ts";
import { ThresholdRoom } from "./room.ts";
import { study } from "./study.ts";

export default defineGame({
  name: "threshold",
  title: "Threshold",
  paper: "Qin et al. 2013",
  sentence: "Hold a cube still, and say whether you felt the force break.",
  presets: ["clean"],
  picture: new URL("./scene/picture.jpg", import.meta.url),
  room: ThresholdRoom,
  client: () => import("./client.ts"),
  bot: () => import("./kit.ts"),
  scene: () => import("./scene/index.ts"),
  study,
});
