import type { PresetName } from "../../../impairment/preset-name.ts";
import { NETCODES } from "../../../schema/game.ts";
import { nameOf, NETCODE_LABELS } from "../../three/kit/words.ts";
import type { PanelChoice } from "../panels/panels.ts";
import { seatingFor } from "../seating.ts";
import type { Match } from "./match.ts";

/** What can be switched during a match. The toolbar shows it on a screen, and the menu in a headset. */
export function liveChoices(match: Match): PanelChoice[] {
  const { client, view, watcher, scene, host } = match;
  const choices: PanelChoice[] = [];
  const presets = host.server.config.games[match.game.name]?.presets ?? [];
  if (!match.options.managed && view.seat !== 0 && client.state.chooser === view.seat) {
    const names = presets.map(({ name }) => name);
    const current = client.state.preset || "clean";
    if (!names.includes(current)) names.push(current);
    const network = (i: number): void =>
      client.choose({ preset: names[i] as PresetName, seating: seatingFor(host.server) });
    const netcode = (i: number): void => client.choose({ netcode: NETCODES[i] });
    choices.push(
      { label: "Network", options: names, chosen: names.indexOf(current), choose: network },
      { label: "Netcode", options: NETCODE_LABELS, chosen: client.state.netcode, choose: netcode },
    );
  }
  if (watcher && (!host.headset.active || scene.cameras?.some(({ rideScale }) => rideScale))) {
    const seats = [0, ...view.players.map(({ seat }) => seat)];
    const options = seats.map((seat) => (seat === 0 ? "Nobody" : nameOf(view, seat)));
    const choose = (i: number): void => void (watcher.following = seats[i]!);
    choices.push({ label: "Follow", options, chosen: Math.max(0, seats.indexOf(watcher.following)), choose });
  }
  if (scene.cameras && scene.cameras.length > 1 && watcher?.following !== 0) {
    const options = scene.cameras.map(({ name }) => name);
    choices.push({ label: "Camera", options, chosen: match.camera, choose: (i) => (match.camera = i) });
  }
  return choices;
}
