import { LagroomError, quote } from "../../core/error.ts";
import type { Group } from "../group.ts";
import type { Command } from "../overview.ts";
import type { Entry, ReadTrial, StoredTrial } from "../store/types.ts";

export type GroupCommand = Extract<Command, { group: string }>;

/** What a command comes to. It is empty if the command has been carried out already. */
export interface Decision {
  entry?: Entry;
  /** The running attempt is broken off. */
  stops?: boolean;
  /** Another trial may be next now. */
  replans?: boolean;
}

function attemptOf({ trials, header }: Group, trialId: string): ReadTrial {
  const attempt = trials.find(({ id }) => id === trialId);
  if (!attempt) throw new LagroomError(`Group ${header.id} has not played ${quote(trialId)}.`);
  return attempt;
}

function checkPlanned({ header }: Group, trial: number): void {
  if (trial > header.schedule.length)
    throw new LagroomError(`There is no trial ${trial}. Choose from 1 to ${header.schedule.length}.`);
}

/** Works out what an experimenter's command does to a group, and changes nothing. Throws if it cannot be done. */
export function decide(group: Group, running: StoredTrial | undefined, command: GroupCommand): Decision {
  if ("trial" in command && command.trial) checkPlanned(group, command.trial);
  // These lose nothing and start nothing, so a group that has ended takes them too.
  if (group.ended && !["note", "restore", "end"].includes(command.type))
    throw new LagroomError(`Group ${group.header.id} has ended.`);

  switch (command.type) {
    case "note": {
      // Until the next trial begins, people are still answering for the one before.
      const { text, trial = group.trials.at(-1)?.trial } = command;
      return { entry: { type: "note", text, trial: trial ?? undefined } };
    }
    case "start":
      return {};
    case "pause":
    case "resume": {
      if (group.paused === (command.type === "pause")) return {};
      return { entry: { type: command.type, trial: (running ?? group.remaining[0])?.trial } };
    }
    case "end":
      return group.ended ? {} : { entry: { type: "closed", reason: "ended" }, stops: true, replans: true };
    case "skip": {
      const { trial } = command;
      if (group.skipped.has(trial)) return {};
      if (!group.remaining.some((slot) => slot.trial === trial))
        throw new LagroomError(`Trial ${trial} is over, so it cannot be skipped.`);
      return { entry: { type: "skip", trial }, stops: running?.trial === trial, replans: true };
    }
    case "unskip":
      return group.skipped.has(command.trial) ? { entry: { type: "unskip", trial: command.trial }, replans: true } : {};
    case "stop": {
      const { id, trial, status } = attemptOf(group, command.trialId);
      if (id === running?.id) return { stops: true };
      if (status === "finished") throw new LagroomError(`Trial ${trial} finished before it could be stopped.`);
      return {};
    }
    case "repeat": {
      const { id, trial, status } = attemptOf(group, command.trialId);
      if (running) throw new LagroomError(`Trial ${running.trial} is running. Stop it first, or let it end.`);
      // A broken attempt is played again in any case.
      if (status === "broken" || group.repeated.has(id)) return {};
      if (id !== group.last?.id) throw new LagroomError(`Trial ${trial} is no longer the last that finished.`);
      return { entry: { type: "repeat", trialId: id }, replans: true };
    }
    case "restore": {
      const attempt = attemptOf(group, command.trialId);
      const { id, trial, status } = attempt;
      if (status === "finished" && !group.repeated.has(id)) return {};
      if (!group.canRestore(attempt))
        throw new LagroomError(`${id} cannot count again: it broke, or the group has gone on without it.`);
      return { entry: { type: "restore", trialId: id }, stops: running?.trial === trial, replans: true };
    }
  }
}
