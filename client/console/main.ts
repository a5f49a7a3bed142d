import type { GroupOverview, Overview, RoomOverview } from "../../study/overview.ts";
import { el, setText } from "../app/dom.ts";
import { download, keepToken, request, send, takeToken, Unauthorised } from "./api.ts";
import { groupCard } from "./group.ts";
import { roomCard } from "./room.ts";
import { action, alertBar, entry, keyed, link } from "./widgets.ts";

const REFRESH_MS = 1000;

let roomCount = 0;
/** A group that closes while this page is open stays where it is, with any note that is being typed. */
const inView = new Set<string>();
const title = el("h1", { className: "grow" }, "Lagroom console");
const trouble = el("p", { className: "alert", role: "status", hidden: true });
const groups = keyed<GroupOverview>(({ id }) => id, groupCard);
const ended = keyed<GroupOverview>(({ id }) => id, groupCard);
const endedTitle = el("summary");
const endedBox = el("details", { hidden: true }, endedTitle, ended.element);
const rooms = keyed<RoomOverview>(
  ({ roomId }) => roomId,
  (room) => roomCard(room, roomCount),
);
const noRooms = el("p", { className: "faint" }, "No room is open.");
const study = el(
  "div",
  {},
  groups.element,
  endedBox,
  action("Add a group", () => send({ type: "add" })),
);
const data = el(
  "div",
  { className: "row" },
  link("Replay", "replay/"),
  action("Download trials and answers", () => download("data.zip?recordings=no", "lagroom-results.zip")),
  action("Download everything", () => download("data.zip", "lagroom-data.zip")),
);
const main = el("main", { hidden: true }, study, el("h2", {}, "Rooms"), noRooms, rooms.element);
const signIn = el(
  "section",
  { className: "card", hidden: true },
  el(
    "p",
    {},
    "Open the link that the server printed, or paste the token from the file console-token in its data folder.",
  ),
  entry("Token", "Open", async (token) => {
    keepToken(token);
    await request("overview");
  }),
);

function show(overview: Overview): void {
  const all = overview.study?.groups ?? [];
  for (const { id, closed } of all) if (!closed) inView.add(id);
  const closed = all.filter(({ id }) => !inView.has(id));
  setText(title, overview.study?.title ?? "Lagroom console");
  setText(endedTitle, `Earlier groups: ${closed.length}`);
  // With no group under way, the page would otherwise look empty.
  if (endedBox.hidden && inView.size === 0) endedBox.open = closed.length > 0;
  roomCount = overview.rooms.length;
  [study.hidden, endedBox.hidden, data.hidden, noRooms.hidden] = [
    !overview.study,
    closed.length === 0,
    !overview.data,
    roomCount > 0,
  ];
  groups.update(all.filter(({ id }) => inView.has(id)));
  ended.update(closed);
  rooms.update(overview.rooms);
}

async function refresh(): Promise<void> {
  let problem = "";
  try {
    const overview = (await (await request("overview")).json()) as Overview;
    show(overview);
    [main.hidden, signIn.hidden] = [false, true];
    if (overview.silent.length > 0)
      problem = `These processes do not answer, so their rooms are missing: ${overview.silent.join(", ")}.`;
  } catch (error) {
    if (error instanceof Unauthorised) [main.hidden, data.hidden, signIn.hidden] = [true, true, false];
    else problem = "The server does not answer, so this page is out of date. It keeps trying.";
  }
  setText(trouble, problem);
  trouble.hidden = !problem;
  setTimeout(() => void refresh(), REFRESH_MS);
}

takeToken();
addEventListener("hashchange", takeToken);
data.hidden = true;
document.body.append(el("header", { className: "row" }, title, data), alertBar, trouble, signIn, main);
void refresh();
