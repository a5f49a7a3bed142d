import { mkdirSync, readFileSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { LagroomError, quote } from "../../core/error.ts";
import { schedule } from "../plan/schedule.ts";
import { MOST_GROUPS, type Plan } from "../plan/schema.ts";
import { DiskError, PACKAGE_VERSION, writeWhole, writing } from "./disk.ts";
import { journalText, now } from "./journal.ts";
import { groupId, headerPath, journalPath } from "./layout.ts";
import { readHeaders } from "./read.ts";
import type { GroupHeader } from "./types.ts";

/** Several long trials' worth, so that the disk does not fill in the middle of one. */
const LEAST_FREE_BYTES = 50e6;
const held = new Set<string>();

function holderOf(lock: string): string | undefined {
  const [pid = "", host = ""] = readFileSync(lock, "utf8").trim().split(" ");
  // Nothing here can tell whether another machine's process still runs.
  if (host && host !== hostname()) return `${pid} on ${host}`;
  // A container gives each start the same process id.
  if (!Number(pid) || (Number(pid) === process.pid && !held.has(lock))) return undefined;
  try {
    process.kill(Number(pid), 0);
    return pid;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM" ? pid : undefined;
  }
}

/** A data folder that this process alone may write to, until `release`. */
export class Folder {
  readonly headers: GroupHeader[];
  readonly #lock: string;

  constructor(readonly dir: string) {
    const lock = (this.#lock = join(dir, "lock"));
    const claim = (flag: string): void => writeFileSync(lock, `${process.pid} ${hostname()}\n`, { flag });
    writing(dir, () => {
      mkdirSync(dir, { recursive: true });
      try {
        claim("wx");
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
        const pid = holderOf(lock);
        if (pid) throw new LagroomError(`Process ${pid} is running a study in ${dir}. If it is not, delete ${lock}.`);
        claim("w");
      }
    });
    this.headers = readHeaders(dir);
    held.add(lock);
  }

  release(): void {
    if (held.delete(this.#lock)) rmSync(this.#lock, { force: true });
  }

  path(inside: string): string {
    return join(this.dir, inside);
  }

  /** Throws a `DiskError` if there is too little room for another trial. */
  checkSpace(): void {
    const { bavail, bsize } = writing(this.dir, () => statfsSync(this.dir));
    if (bavail * bsize < LEAST_FREE_BYTES) throw new DiskError(this.dir, { code: "ENOSPC" });
  }

  /** Throws unless the folder is empty, or holds the same study with the same kind of players. */
  checkFits(plan: Plan, simulated: boolean): void {
    const other = this.headers.at(-1);
    const mend = "Give another folder to --data.";
    if (other && (other.plan.name !== plan.name || other.plan.game !== plan.game))
      throw new LagroomError(`${this.dir} holds the study ${quote(other.plan.name)}, not ${quote(plan.name)}. ${mend}`);
    if (other && other.simulated !== simulated)
      throw new LagroomError(
        `${this.dir} holds ${simulated ? "people's" : "bots'"} data, and they do not mix. ${mend}`,
      );
  }

  addGroups(plan: Plan, simulated: boolean, count: number): GroupHeader[] {
    const first = (this.headers.at(-1)?.number ?? 0) + 1;
    if (first + count - 1 > MOST_GROUPS) throw new LagroomError(`A folder holds at most ${MOST_GROUPS} groups.`);
    return this.#add(plan, simulated, { first, last: first + count - 1 });
  }

  /** Adds the groups that a crash kept from being added. */
  finishAdding(): void {
    const last = this.headers.at(-1);
    if (last) this.#add(last.plan, last.simulated, last.batch);
  }

  #add(plan: Plan, simulated: boolean, batch: GroupHeader["batch"]): GroupHeader[] {
    const before = this.headers.length;
    for (let number = (this.headers.at(-1)?.number ?? 0) + 1; number <= batch.last; number++) {
      const id = groupId(number);
      const header: GroupHeader = {
        ...{ format: "lagroom-group", version: 1, id, number, batch },
        ...{ createdAt: now(), packageVersion: PACKAGE_VERSION, simulated },
        participants: Array.from({ length: plan.participants }, (_, i) => `${id}-p${i + 1}`),
        plan,
        schedule: schedule(plan, number),
      };
      const journal = this.path(journalPath(id));
      writing(journal, () => {
        mkdirSync(dirname(journal), { recursive: true });
        // Appending nothing first shows whether a journal is there already, without harming it.
        writeFileSync(journal, "", { flag: "a" });
        if (readFileSync(journal).length > journalText([]).length)
          throw new LagroomError(`${this.path(headerPath(id))} is missing. Restore it, or move that group away.`);
      });
      writeWhole(journal, journalText([]));
      writeWhole(this.path(headerPath(id)), `${JSON.stringify(header)}\n`);
      this.headers.push(header);
    }
    return this.headers.slice(before);
  }
}
