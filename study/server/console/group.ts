import type { GroupOverview, HistoryRow } from "../../overview.ts";
import { entriesOf } from "../../store/read.ts";
import { taskOf } from "../../tasks.ts";
import type { Host } from "../host.ts";

const RECENT = 20;

function historyOf({ group, running }: Host): HistoryRow[] {
  const { header, plan, journal, ended, last } = group;
  const attempts = new Map(group.trials.map((attempt) => [attempt.id, attempt]));
  // Each row keeps the place of the first entry about it.
  const rows = new Map<string | number, HistoryRow>();
  for (const entry of journal.entries) {
    if (entry.type === "unskip") rows.delete(entry.trial);
    if (entry.type === "skip") {
      const { trial } = entry;
      const condition = plan.conditions[header.schedule[trial - 1]?.condition ?? -1]?.name ?? "practice";
      rows.set(trial, { trial, condition, status: "skipped", flags: [], offer: ended ? undefined : "unskip" });
    }
    if (entry.type !== "trial" || entry.id === running?.id) continue;
    const stored = attempts.get(entry.id)!;
    const { id, trial, attempt, condition, status, completionS, flags } = stored;
    const repeatable = stored === last && !running && !ended;
    rows.set(id, {
      ...{ trial, condition, flags, attempt: { id, attempt, completionS } },
      status: group.repeated.has(id) ? "repeated" : status,
      offer: repeatable ? "repeat" : group.canRestore(stored) ? "restore" : undefined,
    });
  }
  return [...rows.values()].filter(({ status, offer }, i) => i >= rows.size - RECENT || offer || status === "skipped");
}

function doing(host: Host, id: string): string {
  const { group, run } = host;
  if (group.deleted.includes(id)) return "deleted";
  if (group.withdrawn.includes(id)) return "withdrew: to be deleted once no trial is running";
  if (group.closed) return "done";
  const consent = entriesOf(group.journal.entries, "consent").findLast(({ participant }) => participant === id);
  const player = run?.room.motion.player(host.seatOf(id));
  if (consent?.agreed === false) return "declined consent";
  if (player && run?.stage === "running") return "playing";
  if (player && run?.stage === "lobby") return player.state.ready ? "ready" : "in the room, not ready";
  return taskOf(group, id)?.prompt.title ?? (group.remaining.length > 0 ? "waiting" : "done");
}

/** A group, as the console shows it. `keyOf` gives the key in the link of a participant, or of a group's watcher. */
export function groupOverview(host: Host, keyOf: (id: string) => string): GroupOverview {
  const { group, run, running, problem } = host;
  const { header, closed, finished, paused, journal } = group;
  const next = running ?? group.next();
  return {
    ...{ id: header.id, closed, finished, paused, problem, watchKey: keyOf(header.id) },
    ...{ done: header.schedule.length - group.remaining.length, planned: header.schedule.length },
    current: next && { trial: next.trial, condition: next.condition, runningId: running?.id, roomId: run?.room.roomId },
    latest: group.trials.at(-1)?.trial,
    participants: header.participants.map((id) => ({
      ...{ id, key: keyOf(id), online: host.isOnline(id) },
      ...{ seat: host.seatOf(id) || undefined, doing: doing(host, id) },
    })),
    history: historyOf(host),
    notes: entriesOf(journal.entries, "note").slice(-RECENT),
  };
}
