import type { GroupOverview, HistoryRow } from "../../study/overview.ts";
import { el } from "../app/dom.ts";
import { send } from "./api.ts";
import { action, link, table } from "./widgets.ts";

export type History = Pick<GroupOverview, "id" | "finished" | "history" | "notes">;

const STATUS: Record<HistoryRow["status"], string> = {
  finished: "finished",
  broken: "broken, does not count",
  repeated: "taken back, does not count",
  skipped: "skipped",
};

function offered({ id: group, finished }: History, { trial, attempt, offer }: HistoryRow): Node | false {
  if (offer === "unskip") return action(`Bring back trial ${trial}`, () => send({ type: "unskip", group, trial }));
  if (!attempt || !offer) return false;
  const command = (): Promise<void> => send({ type: offer, group, trialId: attempt.id });
  if (offer === "restore") return action(`Count trial ${trial} again`, command);
  const question =
    `Take back trial ${trial} of ${group}? It and its answers stop counting, and it is played again. ` +
    `${finished ? "That opens the group again. " : ""}You can undo this.`;
  return action(`Repeat trial ${trial}`, async () => confirm(question) && command());
}

/** A group's trials, newest first, each with what can be done about it, and the notes on them. */
export function drawHistory(group: History): (Node | false)[] {
  const rows = group.history.toReversed().map((row) => {
    const { trial, attempt, condition, status, flags } = row;
    return [
      `Trial ${trial}${attempt && attempt.attempt > 1 ? `, attempt ${attempt.attempt}` : ""}`,
      condition,
      STATUS[status],
      attempt && status !== "broken" ? `${attempt.completionS.toFixed(1)}\u00a0s` : "",
      [...new Set(flags.map(({ kind, seat }) => (seat ? `${kind} (seat ${seat})` : kind)))].join(", "),
      attempt ? link("Replay", `replay/?trial=${attempt.id}`) : "",
      offered(group, row),
    ];
  });
  return [
    rows.length > 0 && table(["Trial", "Condition", "Status", "Time", "Flags", "", ""], rows),
    ...group.notes.map(({ at, text, trial }) => {
      const label = `${new Date(at).toLocaleTimeString()}, ${trial ? `trial ${trial}` : "whole group"}: `;
      return el("p", {}, el("span", { className: "faint" }, label), text);
    }),
  ];
}
