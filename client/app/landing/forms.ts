import { literal } from "../../../core/literal.ts";
import type { PageGame } from "../../../gamekit/game.ts";
import { NAME_LENGTH } from "../../../schema/page.ts";
import { NETCODES } from "../../../schema/game.ts";
import { HANDS } from "../../../schema/tracks.ts";
import { button, el, field, select, setText } from "../dom.ts";
import { loadScene } from "../scenes/load.ts";
import type { NetcodeGuide } from "../scenes/netcode.ts";
import type { RoomChoice } from "../scenes/scene.ts";
import { capital, NETCODE_LABELS } from "../../three/kit/words.ts";
import { prefer, preferences } from "../preferences.ts";
import { seatingFor } from "../seating.ts";
import { explain, type Server } from "../server.ts";
import { create, join, loadShell } from "./entry.ts";
import { showTrustGuide, socketRefused } from "./trust.ts";

type Value = RoomChoice["values"][number];
type Offer = Omit<RoomChoice, "option"> & { option: string };

/** A dialog whose actions get into a room. The first is the one that Enter presses. */
function dialog(
  server: Server,
  title: string,
  about: string,
  fields: HTMLElement[],
  actions: Record<string, () => Promise<void>>,
): (action: string) => Promise<void> {
  const name = el("input", { value: preferences.name, maxLength: NAME_LENGTH, placeholder: "Optional" });
  const hand = Object.assign(select(["Left", "Right"]), { selectedIndex: HANDS.indexOf(preferences.hand) });
  const problem = el("p", { className: "problem", role: "alert" });
  const controls = el("fieldset");
  const run = async (action: string): Promise<void> => {
    prefer({ name: name.value.trim().slice(0, NAME_LENGTH), hand: HANDS[hand.selectedIndex] });
    [controls.disabled, problem.textContent] = [true, ""];
    try {
      await actions[action]!();
    } catch (error) {
      if (socketRefused(server, error)) return showTrustGuide(server);
      problem.textContent = explain(error);
      controls.disabled = false;
      if (box.isConnected) return;
      // The game's shell has replaced the page. The dialog is still marked as open, and `showModal` would throw.
      box.open = false;
      document.body.appendChild(box).showModal();
    }
  };
  const [first, ...others] = Object.keys(actions);
  const buttons = [
    el("button", { className: "primary" }, first),
    ...others.map((label) => button(label, () => void run(label))),
    button("Cancel", () => box.close(), "quiet"),
  ];
  controls.append(
    el("div", { className: "fields" }, field("Your name", name), field("Main hand", hand), ...fields),
    el("footer", {}, problem, el("div", { className: "actions" }, ...buttons)),
  );
  const form = el("form", {}, el("h2", {}, title), el("p", {}, about), controls);
  form.onsubmit = (event) => {
    event.preventDefault();
    void run(first!);
  };
  const box: HTMLDialogElement = el("dialog", { ariaLabel: title, onclose: () => box.remove() }, form);
  // A second click, made while the first was loading, must not leave two.
  document.querySelector("dialog")?.remove();
  document.body.appendChild(box).showModal();
  return run;
}

/** What a link may choose beside the form. Numbers, `true` and `false` are read as such. */
function linkOptions(link: URLSearchParams): [string, Value][] {
  const known = /^(preset|netcode|scheme|seating|seats|seat|seed|rules\.\w+)$/;
  return [...link].filter(([key]) => known.test(key)).map(([key, text]) => [key, literal(text)]);
}

function nested(entries: [string, unknown][]): object {
  const rules = entries.filter(([key]) => key.startsWith("rules.")).map(([key, value]) => [key.slice(6), value]);
  const plain = Object.fromEntries(entries.filter(([key]) => !key.startsWith("rules.")));
  return rules.length > 0 ? { ...plain, rules: Object.fromEntries(rules) } : plain;
}

/** A name of more characters than this does not fit in half of a phone's width. */
const SHORT_NAME = 13;

/** A list that keeps `chosen` up to date. */
function listFor({ label, option, values: usual, labels }: Offer, chosen: Map<string, Value>): HTMLElement {
  // A link may name a value that the list does not offer.
  const given = chosen.get(option) ?? usual[0]!;
  const values = usual.includes(given) ? usual : [...usual, given];
  const names = values.map((value, i) => labels?.[i] ?? capital(String(value)));
  const list = select(names, (i) => (i === 0 ? chosen.delete(option) : chosen.set(option, values[i]!)));
  const labelled = field(label, Object.assign(list, { selectedIndex: values.indexOf(given) }));
  if (names.some((name) => name.length > SHORT_NAME)) labelled.classList.add("long");
  return labelled;
}

/** A line that says what to watch for under the chosen netcode, and follows the `lists`. */
function watchLine({ watchFor }: NetcodeGuide, chosen: Map<string, Value>, lists: HTMLElement[]): HTMLElement {
  const line = el("p", { className: "watch" });
  const update = (): void => setText(line, watchFor[chosen.get("netcode") === "reference" ? "reference" : "adaptive"]);
  for (const list of lists) list.addEventListener("change", update);
  update();
  return line;
}

/** `start` presses a button at once, and `preset` is chosen to begin with. */
export async function gameForm(server: Server, game: PageGame, start?: string | null, preset?: string): Promise<void> {
  const { bots, presets } = server.config.games[game.name]!;
  // The physics is large, so it is fetched only once the visitor is sure to play.
  const mayWatch = bots && (!start || start === "watch");
  // A failure here shows again, with its message, when the player starts.
  void loadShell()
    .then(({ preload }) => preload(game, mayWatch))
    .catch(() => undefined);
  const chosen = new Map(linkOptions(server.link));
  if (preset) chosen.set("preset", preset);
  const offers: Offer[] = [];
  const scene = presets.length > 0 ? await loadScene(game).catch(() => undefined) : undefined;
  if (presets.length > 0) {
    chosen.set("seating", seatingFor(server)!);
    const labels = presets.map(({ name, description }) => `${name}: ${description}`);
    offers.push(
      { label: "Network", option: "preset", values: presets.map(({ name }) => name), labels },
      { label: "Netcode", option: "netcode", values: NETCODES, labels: NETCODE_LABELS },
      ...(scene?.choices ?? []),
    );
  }
  const fields = offers.map((offer) => listFor(offer, chosen));
  if (scene?.netcodes) fields.push(watchLine(scene.netcodes, chosen, fields));
  const starting = (options: object) => (): Promise<void> =>
    create(server, game, { ...nested([...chosen]), ...options });
  const run = dialog(server, game.title, game.sentence, fields, {
    ...(bots && { "Play with bots": starting({ bots: true }) }),
    "Create a room": starting({ bots: false }),
    ...(bots && { "Watch bots": starting({ bots: true, spectate: true }) }),
  });
  if (start)
    await run(!bots || start === "room" ? "Create a room" : start === "watch" ? "Watch bots" : "Play with bots");
}

export async function joinForm(server: Server, code: string, start?: string | null): Promise<void> {
  const input = el("input", { value: code, required: true, maxLength: 500, className: "code", autocomplete: "off" });
  const seat = Object.fromEntries(linkOptions(server.link).filter(([key]) => key === "seat"));
  const run = dialog(server, "Join a room", "Take a seat, or watch the others.", [field("Room code", input)], {
    Join: () => join(server, input.value, seat),
    Watch: () => join(server, input.value, { spectate: true }),
  });
  if (start) await run(start === "watch" ? "Watch" : "Join");
}
