import type { PageGame } from "../../../gamekit/game.ts";
import type { GameClient } from "../../net/game.ts";
import type { GameView, ResultView } from "../../net/view.ts";
import { help } from "../controls/help.ts";
import type { Scene, SceneDefinition } from "../scenes/scene.ts";
import { nameOf } from "../../three/kit/words.ts";
import type { OpenPanel, Panel, PanelButton } from "../panels/panels.ts";
import type { Condition } from "./condition.ts";
import type { Host } from "./host.ts";
import { statusOf } from "./waiting.ts";

const REFRESH_MS = 200;

interface Stay {
  game: PageGame;
  client: GameClient;
  definition: SceneDefinition;
  scene: Scene;
  condition?: Condition;
  isReady: boolean;
  ready(ready: boolean): void;
}

/** A game words its result for those who played it, whoever has their seats now. */
function resultLines(scene: Scene, view: GameView, { players, seat, whyStopped }: ResultView): string[] {
  const played = players.map((player) => ({ ...player, bot: false, ready: false, away: false }));
  const [title = "Finished", ...lines] = scene.results({ ...view, players: played, seat });
  return [title, ...(whyStopped ? [whyStopped] : []), ...lines];
}

export const STARTS_WHEN = "It starts when everyone is ready and in their place.";

/** The button that gets a player ready, or takes that back, and the menu's, which bare hands have no other way to. */
export function readyButtons(host: Host, stay: Stay, label: string, pressed: () => void): PanelButton[] {
  const ready = stay.isReady;
  const press = (): void => {
    stay.ready(!ready);
    pressed();
  };
  const toggle = { label: ready ? "Not ready yet" : label, primary: !ready, key: "Enter", press };
  const menu = { label: "Menu", press: () => host.menu.toggle() };
  return [...(stay.client.session.seat > 0 ? [toggle] : []), ...(host.headset.active ? [menu] : [])];
}

/** The panel before a trial, and the one after. */
export class Lobby {
  #open: OpenPanel | undefined;
  #refreshedMs = -Infinity;

  constructor(
    readonly host: Host,
    readonly stay: Stay,
  ) {}

  update(view: GameView): void {
    if (view.phase === "countdown" || view.phase === "playing") return this.dispose();
    if (view.nowMs - this.#refreshedMs < REFRESH_MS) return;
    this.#refreshedMs = view.nowMs;
    if (this.#open) this.#open.update(this.#panel(view));
    else this.#open = this.host.panels.show(this.#panel(view), { beneath: true });
  }

  dispose(): void {
    this.#open?.close();
    this.#open = undefined;
  }

  #panel(view: GameView): Panel {
    const { host, stay } = this;
    const { seats, bots, botsBusy } = stay.client.state;
    const empty = seats - view.players.length;
    const own = view.players.find(({ seat }) => seat === view.seat);
    const alone = empty === 0 && view.players.every((player) => player === own || player.bot);
    // Whoever took a seat after the last game needs the instructions, and only a line about that game.
    const newcomer = own !== undefined && view.result?.seat === 0;
    const start = view.result?.seat ? "Play again" : alone ? "Start" : "I am ready";
    const buttons = readyButtons(host, stay, start, () => (this.#refreshedMs = -Infinity));
    if (own && bots && !botsBusy && empty > 0) buttons.push({ label: "Add bots", press: () => stay.client.addBots() });
    if (view.result) buttons.push({ label: "Leave", press: () => void host.quit() });

    const who = view.players.map(
      (player) => `${nameOf(view, player.seat)} (${player === own ? "you" : statusOf(stay.client, player)})`,
    );
    const code = stay.client.session.room.roomId;
    // No-break spaces keep each player on one line.
    const roster = who.map((player) => player.replaceAll(" ", "\u00a0")).join(" \u2002");
    const text = [view.result && !newcomer ? `Here now: ${roster}` : roster];
    if (empty > 0)
      text.push(`${empty} ${empty === 1 ? "seat is" : "seats are"} empty. Others join with the code ${code}.`);
    else if (stay.isReady) text.push(STARTS_WHEN);
    if (botsBusy) text.push("The server's bots are all busy. They join as soon as some are free.");
    if (view.result) {
      const [title = "", ...lines] = resultLines(stay.scene, view, view.result);
      const details = [...lines, ...(stay.condition?.results ?? [])];
      if (!newcomer) return { title, text: [...details, ...text], buttons, aside: !host.headset.active };
      const played = view.result.players.map(({ seat }) => nameOf(view.result!, seat)).join(", ");
      text.push(`Before you came, ${played} played. ${title}. ${view.result.whyStopped}`.trim());
    }
    const table = own ? help(stay.scene.controls(view), host) : [];
    return {
      title: stay.game.title,
      text: [...stay.definition.instructions, ...text],
      table,
      buttons,
      aside: true,
    };
  }
}
