// `colyseus-lagroom/panel`: a small control, for any page, that switches its player's link while a game is developed.
import type { Room } from "@colyseus/sdk";
import { check, optional, rule } from "../../core/check.ts";
import { listen } from "../../core/colyseus/sdk.ts";
import { PANEL_REQUEST, type PanelReply } from "../../core/panel.ts";

const ASK_EVERY_MS = 1000;
const BOX =
  "box-sizing:border-box;width:240px;padding:10px 12px;border-radius:10px;background:#16202ee6;color:#fff;font:13px/1.5 system-ui,sans-serif";
const CORNER = "position:fixed;top:12px;right:12px;z-index:1000";

const isRoom = rule(
  (room) => typeof (room as Room | undefined)?.request === "function",
  "give the room that the SDK has joined",
);
const isElement = rule((parent) => parent instanceof Element, "give an element");

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  style: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.style.cssText = style;
  made.append(...children);
  return made;
}

/**
 * Shows the panel in `parent`, or in the window's corner, until the room is left or the returned function is called. The
 * room needs `new ImpairmentPlugin({ panel: true })`. Without that nothing is drawn, and the browser's console says why.
 */
export function impairmentPanel(room: Pick<Room, "request" | "onLeave">, parent?: Element): () => void {
  check("room for impairmentPanel", isRoom, room);
  check("parent for impairmentPanel", optional(isElement), parent);
  const select = element("select", "flex:1;min-width:0;font:inherit");
  const [about, trip] = [element("div", "margin-top:4px;color:#c4d0e0"), element("div", "")];
  const label = element("label", "display:flex;gap:8px;align-items:center;font-weight:600", "Your link", select);
  const panel = element("div", parent ? BOX : `${BOX};${CORNER}`, label, about, trip);
  let timer: ReturnType<typeof setTimeout> | undefined;
  /** Only the latest question's answer is shown. Disposing counts as a question that is never answered. */
  let asked = 0;

  function dispose(): void {
    asked++;
    clearTimeout(timer);
    unlisten();
    panel.remove();
  }

  function show(reply: PanelReply, tripMs: number): void {
    if ("refusal" in reply) {
      console.warn(`The impairment panel is off. ${reply.refusal}`);
      return dispose();
    }
    const { links, current } = reply;
    if (!panel.parentNode) {
      const other = Object.assign(new Option("set by the room"), { hidden: true, disabled: true });
      select.append(other, ...links.map(([name]) => new Option(name, name)));
      (parent ?? document.body).append(panel);
    }
    const index = links.findIndex(([name]) => name === current);
    // Setting the choice would move the highlight in a list that is open.
    if (document.activeElement !== select) select.selectedIndex = index + 1;
    about.textContent = links[index]?.[1] ?? current;
    trip.textContent = `Round trip: ${Math.round(tripMs)} ms`;
  }

  async function ask(name?: string): Promise<void> {
    const [question, startMs] = [++asked, performance.now()];
    clearTimeout(timer);
    const reply = await (room.request(PANEL_REQUEST, name) as Promise<PanelReply>).catch((error: Error) =>
      error.name === "no_handler" ? { refusal: "The room has no ImpairmentPlugin." } : undefined,
    );
    if (question !== asked) return;
    timer = setTimeout(() => void ask(), ASK_EVERY_MS);
    if (reply) show(reply, performance.now() - startMs);
    else trip.textContent = "The server does not answer.";
  }

  select.addEventListener("change", () => {
    // A game's keys would go on choosing links.
    select.blur();
    trip.textContent = "Switching…";
    void ask(select.value);
  });
  // Nor is a click on the panel one in the game.
  panel.addEventListener("pointerdown", (event) => event.stopPropagation());
  const unlisten = listen(room.onLeave, dispose);
  void ask();
  return dispose;
}
