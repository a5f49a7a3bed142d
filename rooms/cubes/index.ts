import { defineGame } from "../../api/server.ts";
import { CubesRoom } from "./room.ts";
import { study } from "./study.ts";

export default defineGame({
  name: "cubes",
  title: "Cubes",
  paper: "Ishibashi and Kaneoka 2005",
  sentence: "Lift your cube with a stylus, and race it to the target.",
  presets: ["cubes-0-0", "cubes-0-20", "cubes-0-40", "cubes-60-60", "cubes-0-100"],
  picture: new URL("./scene/picture.jpg", import.meta.url),
  room: CubesRoom,
  client: () => import("./client.ts"),
  bot: () => import("./kit.ts"),
  scene: () => import("./scene/index.ts"),
  study,
});
