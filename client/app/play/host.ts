import type { Layout } from "../../three/xr/layout.ts";
import type { Device } from "../controls/help.ts";
import type { Panels } from "../panels/panels.ts";
import type { Server } from "../server.ts";
import type { Hud } from "./hud.ts";
import type { Devices } from "./pilot.ts";

/** What the parts of a match use of the shell. */
export interface Host extends Devices {
  element: HTMLElement;
  server: Server;
  panels: Panels;
  hud: Hud;
  device: Device;
  /** Of the controller in the main hand. */
  layout: Layout;
  menu: { toggle(): void };
  quit(): Promise<void>;
}
