import type { GroupOverview } from "../../study/overview.ts";
import { el, setText } from "../app/dom.ts";
import { send } from "./api.ts";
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
    String(seat ?? ""),
    online || doing === "done" || doing === "deleted" ? doing : el("span", { className: "faint" }, "not connected"),
    link(linkFor(key), linkFor(key)),
    doing !== "deleted" && action("Delete data", () => erase(id), "danger"),
  ]);
  return [table(["Participant", "Seat", "Now", "Link", ""], rows)];
}

function drawHistory({ trials, notes }: Pick<GroupOverview, "trials" | "notes">): (Node | false)[] {
  const rows = trials
    .toReversed()
    .map(({ id, trial, attempt, condition, status, completionS, flags, counts }) => [
      `${trial}${attempt > 1 ? `, attempt ${attempt}` : ""}`,
      condition,
      status === "finished" && !counts && condition !== "practice" ? "repeated" : status,
      status === "finished" && `${completionS.toFixed(1)} s`,
      [...new Set(flags.map(({ kind, seat }) => (seat ? `${kind} (seat ${seat})` : kind)))].join(", "),
      link("Replay", `replay/?trial=${id}`),
    ]);
  return [
    rows.length > 0 && table(["Trial", "Condition", "Status", "Time", "Flags", ""], rows),
    ...notes.map(({ at, text }) =>
      el("p", {}, el("span", { className: "faint" }, `${new Date(at).toLocaleTimeString()} `), text),
    ),
  ];
}

/** One group: where it stands, and the experimenter's controls. */
export function groupCard({ id: group, watchKey }: GroupOverview): Part<GroupOverview> {
  const command = (
    label: string,
    type: "start" | "pause" | "resume" | "repeat" | "skip",
    className = "",
  ): HTMLButtonElement => action(label, () => send({ type, group }), className);
  const end = async (): Promise<void> => {
    if (confirm(`End ${group} now? Its data is kept, but it cannot go on.`)) await send({ type: "end", group });
  };
  const [start, pause, resume] = [
    command("Start trial", "start", "primary"),
    command("Pause", "pause"),
    command("Resume", "resume"),
  ];
  const repeat = command("Repeat", "repeat");
  const reopen = action("Repeat last trial", async () => {
    const question = `Reopen ${group}? Its last trial stops counting, and its participants must play it again.`;
    if (confirm(question)) await send({ type: "repeat", group });
  });
  const controls = el(
    "div",
    { className: "row" },
    ...[start, pause, resume, repeat, command("Skip trial", "skip")],
    el("span", { className: "grow" }, link("Watch", linkFor(watchKey))),
    action("End group", end, "danger"),
  );
  const [badge, where] = [el("span"), el("span", { className: "grow" })];
  const progress = el("progress", { ariaLabel: "Trials done" });
  const problem = el("p", { className: "alert", role: "alert" });
  const [people, history] = [redrawn(drawParticipants), redrawn(drawHistory)];
  const element = el(
    "section",
    { className: "card", ariaLabel: `Group ${group}` },
    el("div", { className: "row" }, el("h3", {}, group), badge, where, progress),
    ...[problem, controls, reopen, people.element, history.element],
    entry("A note on this trial", "Add note", (text) => send({ type: "note", group, text })),
  );
  return {
    element,
    update({ closed, finished, paused, problem: told, done, planned, current, participants, trials, notes }) {
      const running = current?.running ?? false;
      const state = closed ? "ended" : running ? "running" : paused || told ? "paused" : "waiting";
      badge.className = `badge ${state}`;
      setText(badge, running && paused ? "pausing after this trial" : state);
      setText(
        where,
        current && !closed
          ? `Trial ${current.trial} of ${planned}: ${current.condition}`
          : `${done} of ${planned} trials`,
      );
      Object.assign(progress, { max: planned, value: done });
      setText(problem, told ?? "");
      setText(repeat, running ? "Stop and repeat" : "Repeat last trial");
      [problem.hidden, controls.hidden, pause.hidden, resume.hidden] = [!told, closed, paused, !paused];
      reopen.hidden = !finished;
      [start.disabled, repeat.disabled] = [running, !running && trials.length === 0];
      people.update(participants);
      history.update({ trials, notes });
    },
  };
}
