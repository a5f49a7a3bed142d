import { logger, matchMaker } from "@colyseus/core";
import { LagroomError, quote } from "../../core/error.ts";
import { scheduler } from "../../core/scheduler.ts";
import { WATCHER } from "../../schema/study.ts";
import { Group } from "../group.ts";
import type { Command, StudyOverview } from "../overview.ts";
import type { Plan } from "../plan/schema.ts";
import { deleteParticipant } from "../store/erase.ts";
import type { Folder } from "../store/folder.ts";
import { keyFor, tokenIn } from "../store/token.ts";
import { groupOverview } from "./console/group.ts";
import { Host } from "./host.ts";
import type { Measure } from "./inbox.ts";

const TICK_MS = 250;
/** How long a deletion that failed waits before it is tried again. */
const RETRY_MS = 30_000;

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
  readonly #stop = scheduler.every(TICK_MS, () => this.#tick());
  /** Settles once every deletion that has been asked for is over. They run one at a time. */
  #deleting: Promise<unknown> = Promise.resolve();
  /** No withdrawal is taken up before this time. */
  #withdrawAtMs = 0;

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
      const busy = this.hosts.find((other) => other !== host && other.running);
      if (busy) throw new LagroomError(`That would disturb ${busy.group.header.id}. Pause it, and let its trial end.`);
      await this.#delete(host, command.participant);
    } else {
      const host = this.hosts.find(({ group }) => group.header.id === command.group);
      if (!host) throw new LagroomError(`There is no group ${quote(command.group)}.`);
      host.command(command);
    }
  }

  overview(): StudyOverview {
    const groups = this.hosts.map((host) => groupOverview(host, (id) => this.keyOf(id)));
    return { processId: matchMaker.processId, title: this.plan.title ?? this.plan.name, groups };
  }

  /** Ends any running trial and stores all that there is, and then deletes those who have withdrawn. */
  async stop(): Promise<void> {
    this.#stop();
    for (const host of this.hosts) host.stop();
    await this.#deleting;
    await this.#deleteWithdrawn();
  }

  #tick(): void {
    for (const host of this.hosts) host.tick();
    const due = performance.now() >= this.#withdrawAtMs && this.hosts.some(({ group }) => group.withdrawn.length > 0);
    if (due && !this.hosts.some(({ running }) => running)) void this.#deleteWithdrawn();
  }

  async #deleteWithdrawn(): Promise<void> {
    this.#withdrawAtMs = Infinity;
    try {
      for (const host of this.hosts) for (const id of host.group.withdrawn) await this.#delete(host, id);
      this.#withdrawAtMs = 0;
    } catch (error) {
      logger.error(`The data of a participant who withdrew is not deleted yet. ${(error as Error).message}`);
      this.#withdrawAtMs = performance.now() + RETRY_MS;
    }
  }

  /** Rewriting recordings takes the process for some seconds, so call this only while no other group plays. */
  #delete(host: Host | undefined, participant: string): Promise<void> {
    const deleted = this.#deleting.then(async () => {
      host?.command({ type: "end", group: host.group.header.id });
      host?.stop();
      if (host?.problem) throw new LagroomError(host.problem);
      await deleteParticipant(this.folder, participant);
      host?.group.reload();
    });
    this.#deleting = deleted.catch(() => undefined);
    return deleted;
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
}
