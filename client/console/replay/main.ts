import { LagroomError } from "../../../core/error.ts";
import type { GameCard } from "../../../schema/page.ts";
import { Recording } from "../../../study/store/recording/parse.ts";
import type { ReadTrial } from "../../../study/store/types.ts";
import { button, el, select } from "../../app/dom.ts";
import { gameOfCard } from "../../app/games.ts";
import { loadScene } from "../../app/scenes/load.ts";
import { keepToken, request, takeToken, Unauthorised } from "../api.ts";
import { alertBar, attempt, entry } from "../widgets.ts";
import { Player } from "./player.ts";
import { Tape } from "./tape.ts";

/** About three hours of a game of three. A page could not hold it unpacked. */
const LARGEST_MB = 200;

let player: Player | undefined;
let opening = 0;
const picker = el("input", { type: "file", accept: ".mcap", hidden: true });
const trials = el("span");
const status = el("span", { className: "faint", role: "status" });
const hint = el(
  "p",
  { className: "faint" },
  "Choose a trial, or drop a recording (.mcap) here. A file stays on this computer.",
);
const signIn = el(
  "section",
  { className: "card", hidden: true },
  el("p", {}, "The study's own recordings need the console's token. A file from this computer does not."),
  entry("Token", "Open", async (token) => {
    keepToken(token);
    await fromConsole();
  }),
);

/** Our own errors name their cause. Any other comes from content that makes no sense. */
function explained(error: unknown): Error {
  if (error instanceof LagroomError) return error;
  return new LagroomError(`This recording cannot be shown (${(error as Error).message}).`, { cause: error });
}

let told = false;
function failed(error: unknown): void {
  if (!told) void attempt(() => Promise.reject(explained(error)));
  told = true;
}

async function open(fetchIt: () => Promise<Blob>): Promise<void> {
  const turn = ++opening;
  let note = "";
  status.textContent = "Opening…";
  try {
    const file = await fetchIt();
    if (file.size > LARGEST_MB * 1e6)
      throw new LagroomError(`That file is over ${LARGEST_MB} MB, which is too large to replay.`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    try {
      const tape = new Tape(await Recording.open(bytes));
      const { game } = tape.about;
      const list = await fetch("../games.json");
      const card = ((await list.json()) as GameCard[]).find(({ name }) => name === game);
      const scene = card && (await loadScene(gameOfCard(card, list.url)));
      if (turn !== opening) return;
      if (game && !scene)
        note = `This server has no scene for ${game}. To see one, run lagroom serve with that game's path.`;
      player?.dispose();
      [player, told, hint.hidden] = [new Player(tape, scene, failed), false, true];
      document.body.append(player.element);
    } catch (error) {
      throw explained(error);
    }
  } finally {
    if (turn === opening) status.textContent = note;
  }
}

function openFile(file: File | undefined): void {
  if (!file) return;
  history.replaceState(null, "", location.pathname);
  for (const list of trials.querySelectorAll("select")) list.selectedIndex = 0;
  signIn.hidden = true;
  void attempt(() => open(async () => file));
}

function openTrial(id: string): Promise<void> {
  history.replaceState(null, "", `?${new URLSearchParams({ trial: id })}`);
  return open(async () => (await request(`recordings/${encodeURIComponent(id)}`)).blob());
}

async function fromConsole(): Promise<void> {
  const all = (await (await request("trials")).json()) as ReadTrial[];
  const labels = all.map(({ id, condition, status }) => `${id}: ${condition}${status === "broken" ? " (broken)" : ""}`);
  const list = select(["Choose a trial", ...labels], (i) => i > 0 && void attempt(() => openTrial(all[i - 1]!.id)));
  const wanted = new URLSearchParams(location.search).get("trial");
  Object.assign(list, { ariaLabel: "Trial", selectedIndex: all.findIndex(({ id }) => id === wanted) + 1 });
  trials.replaceChildren(...(all.length > 0 ? [list] : []));
  signIn.hidden = true;
  if (wanted) await openTrial(wanted);
}

picker.onchange = () => {
  openFile(picker.files?.[0]);
  picker.value = "";
};
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  openFile(event.dataTransfer?.files[0]);
});
const choose = button("Open a file", () => picker.click());
const back = el("a", { href: "../" }, "Console");
const bar = el(
  "header",
  { className: "row" },
  el("h1", {}, "Replay"),
  trials,
  choose,
  picker,
  status,
  el("span", { className: "grow" }),
  back,
);
document.body.append(alertBar, bar, signIn, hint);
takeToken();
void attempt(() =>
  fromConsole().catch((error: unknown) => {
    if (!(error instanceof Unauthorised)) throw error;
    signIn.hidden = false;
  }),
);
