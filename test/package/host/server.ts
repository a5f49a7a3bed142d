import { defineServer } from "colyseus";
import { lagroomPage, lagroomRooms } from "colyseus-lagroom";
import * as own from "./own.js";

const server = defineServer({
  rooms: { ...own.rooms, ...lagroomRooms({ prefix: "vr_", bots: true, playersChoose: true, onAuth: own.checkToken }) },
  express: (app) => {
    own.routes(app);
    app.use("/games/vr", lagroomPage());
  },
});
await server.listen(0, "127.0.0.1");
own.announce(server);
