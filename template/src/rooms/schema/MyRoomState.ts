import { schema, t } from "@colyseus/schema";
import { SharedState } from "colyseus-lagroom";

export const MyRoomState = schema({ shared: t.ref(SharedState), catches: t.uint16().default(0) }, "MyRoomState");
