import type { GroupOverview } from "../../study/overview.ts";
import { el, select, setText } from "../app/dom.ts";
import { send } from "./api.ts";
import { drawHistory } from "./history.ts";
import { action, entry, link, type Part, redrawn, table } from "./widgets.ts";

/** `lagroom study` serves the page one level above the console. */
const linkFor = (key: string): string => new URL(`../?study=${key}`, location.href).href;

function drawParticipants(participants: GroupOverview["participants"]): Node[] {
  const erase = async (participant: string): Promise<void> => {
    if (confirm(`Delete all data of ${participant}, and end their group? This cannot be undone.`))
      await send({ type: "delete", participant });
  };
  const rows = participants.map(({ id, key, online, seat, doing }) => [
    id,
    seat ? `Seat\u00a0${seat}` : "",
    online || /^(done|deleted|withdrew)/.test(doing) ? doing : el("span", { className: "faint" }, "not connected"),
    link(linkFor(key), linkFor(key)),
    doing !== "deleted" && action("Delete data", () => erase(id), "danger"),
  ]);
  return [table(["Participant", "Seat", "Now", "Link", ""], rows)];
}

/** A note is about the trial that began last, unless the experimenter chooses another or has started to type. */
function noteForm({ id: group, planned }: GroupOverview): Part<number | undefined> {
  const trials = Array.from({ length: planned }, (_, i) => `Trial ${i + 1}`);
  let chosen = false;
  const about = select(["Whole group", ...trials], () => (chosen = true));
  about.ariaLabel = "The note is about";
  const element = entry("A note", "Add note", async (text) => {
    await send({ type: "note", group, text, trial: about.selectedIndex || null });
    chosen = false;
  });
  const input = element.querySelector("input")!;
  element.prepend(about);
  return {
    element,
    update(latest = 0) {
      if (!chosen && input.value === "" && about.selectedIndex !== latest) about.selectedIndex = latest;
    },
  };
}

function stateOf({ closed, finished, paused, problem, current }: GroupOverview): string {
  if (closed) return finished ? "finished" : "ended";
  return current?.runningId ? "running" : paused || problem ? "paused" : "waiting";
}

/** One group: where it stands, and the experimenter's controls. Each acts on the trial that the card shows. */
export function groupCard(first: GroupOverview): Part<GroupOverview> {
  const { id: group, watchKey } = first;
  let { current } = first;
  const end = async (): Promise<void> => {
    if (confirm(`End ${group} now? Its data is kept, but it cannot go on.`)) await send({ type: "end", group });
  };
  const start = action("Start trial", () => send({ type: "start", group, trial: current!.trial }), "primary");
  const pause = action("Pause", () => send({ type: "pause", group }));
  const resume = action("Resume", () => send({ type: "resume", group }));
  const stop = action("Stop and repeat", () => send({ type: "stop", group, trialId: current!.runningId! }));
  const skip = action("Skip trial", () => send({ type: "skip", group, trial: current!.trial }));
  const controls = el(
    "div",
    { className: "row" },
    ...[start, pause, resume, stop, skip],
    el("span", { className: "grow" }, link("Watch", linkFor(watchKey))),
    action("End group", end, "danger"),
  );
  const [badge, where] = [el("span"), el("span", { className: "grow where" })];
  const progress = el("progress", { ariaLabel: "Trials done" });
  const problem = el("p", { className: "alert", role: "alert" });
  const [people, history, note] = [redrawn(drawParticipants), redrawn(drawHistory), noteForm(first)];
  const element = el(
    "section",
    { className: "card", ariaLabel: `Group ${group}` },
    el("div", { className: "row" }, el("h3", {}, group), badge, where, progress),
    ...[problem, controls, people.element, history.element, note.element],
  );
  return {
    element,
    update(overview) {
      const { closed, finished, paused, problem: told, done, planned, notes } = overview;
      ({ current } = overview);
      const state = stateOf(overview);
      const running = state === "running";
      const skipped = overview.history.filter(({ status }) => status === "skipped").length;
      badge.className = `badge ${state}`;
      setText(badge, running && paused ? "pausing after this trial" : state);
      const place = current
        ? `Trial ${current.trial} of ${planned}: ${current.condition}`
        : `${done - skipped} of ${planned} trials`;
      setText(where, skipped > 0 ? `${place} (${skipped} skipped)` : place);
      Object.assign(progress, { max: planned, value: done });
      setText(problem, told ?? "");
      [problem.hidden, controls.hidden, pause.hidden, resume.hidden] = [!told, closed, paused, !paused];
      [start.disabled, stop.disabled, skip.disabled] = [running || !current, !running, !current];
      people.update(overview.participants);
      history.update({ id: group, finished, history: overview.history, notes });
      note.update(overview.latest);
    },
  };
}
