import { matchMaker } from "@colyseus/core";
import { LagroomError, quote } from "../../core/error.ts";
import { scheduler } from "../../core/scheduler.ts";
import { WATCHER } from "../../schema/study.ts";
import { Group } from "../../study/group.ts";
import type { Command, GroupOverview, StudyOverview } from "../../study/overview.ts";
import type { Plan } from "../../study/plan/schema.ts";
import { deleteParticipant } from "../../study/store/erase.ts";
import type { Folder } from "../../study/store/folder.ts";
import { entriesOf } from "../../study/store/read.ts";
import { keyFor, tokenIn } from "../../study/store/token.ts";
import { taskOf } from "../../study/tasks.ts";
import { Host } from "./host.ts";
import type { Measure } from "./inbox.ts";

const TICK_MS = 250;
const RECENT = 20;

export interface Visitor {
  host: Host;
  /** A pseudonym, or `WATCHER`. */
  participant: string;
}

/** A study with people: its groups, and whose each link is. */
export class Study {
  readonly token: string;
  readonly hosts: Host[] = [];
  readonly #visitors = new Map<string, Visitor>();
  readonly #stop = scheduler.every(TICK_MS, () => this.hosts.forEach((host) => host.tick()));

  constructor(
    readonly folder: Folder,
    readonly plan: Plan,
    groups: Group[],
    readonly measure?: Measure,
  ) {
    this.token = tokenIn(folder.dir);
    for (const group of groups) this.#host(group);
  }

  keyOf(participant: string): string {
    return keyFor(this.token, participant);
  }

  visitor(key: unknown): Visitor | undefined {
    return typeof key === "string" ? this.#visitors.get(key.trim().toLowerCase()) : undefined;
  }

  async command(command: Exclude<Command, { type: "link" }>): Promise<void> {
    if (command.type === "add") {
      for (const header of this.folder.addGroups(this.plan, false, 1)) this.#host(new Group(this.folder, header));
    } else if (command.type === "delete") {
      const host = this.hosts.find(({ group }) => group.header.participants.includes(command.participant));
      // Rewriting recordings takes the process for some seconds.
      const busy = this.hosts.find((other) => other !== host && other.run?.stage === "running");
      if (busy) throw new LagroomError(`That would disturb ${busy.group.header.id}. Pause it, and let its trial end.`);
      if (host && !host.group.closed) host.command({ type: "end", group: host.group.header.id });
      host?.stop();
      if (host?.problem) throw new LagroomError(host.problem);
      await deleteParticipant(this.folder, command.participant);
      host?.group.reload();
    } else {
      const host = this.hosts.find(({ group }) => group.header.id === command.group);
      if (!host) throw new LagroomError(`There is no group ${quote(command.group)}.`);
      host.command(command);
    }
  }

  overview(): StudyOverview {
    const groups = this.hosts.map((host) => this.#overviewOf(host));
    return { processId: matchMaker.processId, title: this.plan.title ?? this.plan.name, groups };
  }

  /** Ends any running trial, and stores all that there is. */
  stop(): void {
    this.#stop();
    for (const host of this.hosts) host.stop();
  }

  #host(group: Group): void {
    const ownerOf = (key: unknown): string | undefined => {
      const visitor = this.visitor(key);
      return visitor?.host === host ? visitor.participant : undefined;
    };
    const host: Host = new Host(group, ownerOf, this.measure);
    this.hosts.push(host);
    for (const participant of group.header.participants)
      this.#visitors.set(this.keyOf(participant), { host, participant });
    this.#visitors.set(this.keyOf(group.header.id), { host, participant: WATCHER });
  }

  #overviewOf(host: Host): GroupOverview {
    const { group, run, paused, problem } = host;
    const { header, closed, finished, journal } = group;
    const deleted = entriesOf(journal.entries, "deleted").map(({ participant }) => participant);
    const doing = (id: string): string => {
      if (closed) return deleted.includes(id) ? "deleted" : "done";
      const consent = entriesOf(journal.entries, "consent").findLast(({ participant }) => participant === id);
      const player = run?.room.motion.player(host.seatOf(id));
      if (consent?.agreed === false) return "declined consent";
      if (player && run?.stage === "running") return "playing";
      if (player && run?.stage === "lobby") return player.state.ready ? "ready" : "in the room, not ready";
      return taskOf(group, id)?.prompt.title ?? (group.remaining.length > 0 ? "waiting" : "done");
    };
    const next = run?.stored ?? group.next();
    const running = run?.stage === "running";
    return {
      ...{ id: header.id, closed, finished, paused, problem, watchKey: this.keyOf(header.id) },
      ...{ done: header.schedule.length - group.remaining.length, planned: header.schedule.length },
      current: next && { trial: next.trial, condition: next.condition, running, roomId: run?.room.roomId },
      participants: header.participants.map((id) => ({
        ...{ id, key: this.keyOf(id), online: host.isOnline(id) },
        ...{ seat: host.seatOf(id) || undefined, doing: doing(id) },
      })),
      trials: group.trials
        .filter(({ id }) => !running || id !== run.stored.id)
        .slice(-RECENT)
        .map(({ id, trial, attempt, condition, status, completionS, flags, counts }) => {
          return { id, trial, attempt, condition, status, completionS, flags, counts };
        }),
      notes: entriesOf(journal.entries, "note").slice(-RECENT),
    };
  }
}
