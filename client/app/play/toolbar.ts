import { button, el, field, select, typing } from "../dom.ts";
import type { PanelChoice } from "../panels/panels.ts";
import { enterVr, whyNoHeadset } from "../xr/support.ts";
import { liveChoices } from "./choices.ts";
import { ConditionStrip } from "./condition.ts";
import type { Host } from "./host.ts";
import type { Match } from "./match.ts";
import { Overlay } from "./overlay.ts";

const REFRESH_MS = 200;

const looksSame = (a: PanelChoice, b: PanelChoice): boolean =>
  a.label === b.label &&
  a.chosen === b.chosen &&
  a.options.length === b.options.length &&
  a.options.every((option, i) => option === b.options[i]);

/** The bar along the top of a screen. */
export class Toolbar {
  readonly #choices = el("div", { className: "choices" });
  readonly #invite = button("", () => void this.#copyLink());
  readonly #stats = button("Stats", () => this.#overlay.toggle());
  readonly #force = button("", () => this.host.force.toggle());
  readonly #overlay = new Overlay();
  readonly #condition = new ConditionStrip();
  #live: PanelChoice[] = [];
  /** What the buttons and the lists were last made to show. */
  #buttonsFor = "";
  #listsFor: PanelChoice[] = [];
  #refreshedMs = -Infinity;

  constructor(readonly host: Host & { match?: Match; menu: { refresh(): void } }) {
    const vr = button("Enter VR", () => void enterVr(host));
    void whyNoHeadset().then((why) => vr.classList.toggle("primary", why === undefined));
    this.#invite.title = "Copy a link to this room";
    this.#force.title = "A force-feedback device: the Haply Inverse3";
    const buttons = el(
      "div",
      {},
      this.#invite,
      this.#stats,
      this.#force,
      button("Menu", () => host.menu.toggle()),
      vr,
    );
    const bar = el(
      "nav",
      { className: "toolbar" },
      this.#overlay.element,
      this.#condition.element,
      this.#choices,
      buttons,
    );
    // After a click the keys go back to the game. Whoever came by the Tab key keeps their place.
    bar.onclick = ({ target, detail }) => detail > 0 && target instanceof HTMLButtonElement && target.blur();
    host.element.append(bar);
    // It takes more rows on a narrow screen, and whatever stands below it must make way.
    new ResizeObserver(() => host.element.style.setProperty("--toolbar", `${bar.offsetHeight}px`)).observe(bar);
    addEventListener("keydown", (event) => {
      if (typing(event) || event.repeat || event.ctrlKey || event.metaKey) return;
      const camera = this.#live.find(({ label }) => label === "Camera");
      if (event.code === "KeyM") host.menu.toggle();
      if (event.code === "KeyC") camera?.choose(((host.match?.camera ?? 0) + 1) % camera.options.length);
    });
  }

  update(nowMs: number): void {
    if (nowMs - this.#refreshedMs < REFRESH_MS) return;
    this.#refreshedMs = nowMs;
    const { match, menu, headset } = this.host;
    menu.refresh();
    if (headset.active) return;
    const open = match?.options.managed ? undefined : match;
    this.#showButtons(open?.client.session.room.roomId, match?.pilot?.takesHandle === true);
    this.#overlay.update(open);
    this.#condition.update(match?.condition);
    const live = (this.#live = match ? liveChoices(match) : []);
    const listed = this.#listsFor;
    if (live.length === listed.length && live.every((choice, i) => looksSame(choice, listed[i]!))) return;
    this.#listsFor = live;
    const lists = this.#live.map(({ label, options, chosen = 0 }, i) => {
      const list = select(options, (option) => {
        this.#live[i]?.choose(option);
        // The keys go back to the game.
        list.blur();
      });
      return field(label, Object.assign(list, { selectedIndex: chosen }));
    });
    this.#choices.replaceChildren(...lists);
  }

  #showButtons(roomId: string | undefined, takesHandle: boolean): void {
    const { element, screen, force } = this.host;
    const { status } = force.device;
    const shown = `${roomId} ${takesHandle} ${screen.touch} ${status} ${force.label}`;
    if (shown === this.#buttonsFor) return;
    this.#buttonsFor = shown;
    element.classList.toggle("touch", screen.touch);
    this.#invite.hidden = this.#stats.hidden = roomId === undefined;
    this.#invite.textContent = `Room ${roomId}`;
    this.#force.hidden = status === "off" && (screen.touch || !takesHandle);
    this.#force.className = `force ${status}`;
    this.#force.textContent = force.label;
  }

  async #copyLink(): Promise<void> {
    // The link carries the room alone: never this player's token.
    const link = new URL(`?room=${this.host.match?.client.session.room.roomId}`, location.href).href;
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    this.host.hud.say(copied ? `Copied ${link}` : `Others join at ${link}`);
  }
}
