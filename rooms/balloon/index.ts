import { defineGame } from "../../api/server.ts";
import { BalloonRoom } from "./room.ts";
import { study } from "./study.ts";

export default defineGame({
  name: "balloon",
  title: "Balloon",
  paper: "Sithu et al. 2015",
  sentence: "Burst more balloons with your stylus than the other player, in thirty seconds.",
  presets: ["balloon-0-0", "balloon-150", "balloon-100-0", "balloon-300-0", "balloon-500", "balloon-500-0"],
  picture: new URL("./scene/picture.jpg", import.meta.url),
  room: BalloonRoom,
  client: () => import("./client.ts"),
  bot: () => import("./kit.ts"),
  scene: () => import("./scene/index.ts"),
  study,
});
