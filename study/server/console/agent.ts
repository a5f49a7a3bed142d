import { matchMaker, requestFromIPC, type Room } from "@colyseus/core";
import { answerRequests } from "../../../core/colyseus/ipc.ts";
import { LagroomError } from "../../../core/error.ts";
import type { Command, Overview } from "../../overview.ts";
import type { Study } from "../study.ts";
import { overviewOf, setLink } from "./rooms.ts";

type Part = Pick<Overview, "rooms" | "study">;
/** Colyseus logs an error that crosses processes, and loses its type. */
type Outcome = { error?: string };

const OVERVIEW_LIMIT_MS = 1500;
/** Deleting a participant rewrites their recordings. */
const COMMAND_LIMIT_MS = 120_000;
const channelOf = (processId: string): string => `lagroom:console:${processId}`;

/** Answers for this process's rooms, and asks the other processes' agents about theirs through Colyseus's presence. */
export class Agent {
  readonly #listening: Promise<() => Promise<void>>;

  constructor(readonly study?: Study) {
    this.#listening = Promise.resolve(matchMaker.onReady).then(() =>
      answerRequests(matchMaker.presence, channelOf(matchMaker.processId), (method, [argument]) =>
        method === "part" ? this.#part(argument as string[]) : this.#obey(argument as Command),
      ),
    );
  }

  /** Stops answering the other processes. */
  async dispose(): Promise<void> {
    const stop = await this.#listening;
    await stop();
  }

  async overview(): Promise<Omit<Overview, "data">> {
    await this.#listening;
    const [listed, others] = await Promise.all([matchMaker.query(), matchMaker.stats.fetchAll()]);
    const processIds = new Set([matchMaker.processId, ...[...listed, ...others].map(({ processId }) => processId)]);
    const silent: string[] = [];
    const asked = [...processIds].map(async (processId): Promise<Part> => {
      const roomIds = listed.filter((room) => room.processId === processId).map(({ roomId }) => roomId);
      if (processId === matchMaker.processId) return this.#part(roomIds);
      return requestFromIPC<Part>(
        matchMaker.presence,
        channelOf(processId),
        "part",
        [roomIds],
        OVERVIEW_LIMIT_MS,
      ).catch(() => {
        silent.push(processId);
        return { rooms: [] };
      });
    });
    const parts = await Promise.all(asked);
    return { rooms: parts.flatMap(({ rooms }) => rooms), study: parts.find(({ study }) => study)?.study, silent };
  }

  /** Has the process that holds the room, or the study, carry a command out. */
  async command(command: Command): Promise<void> {
    const holder =
      command.type === "link"
        ? await matchMaker.getRoomById(command.roomId)
        : !this.study && (await this.overview()).study;
    const { processId = matchMaker.processId } = holder || {};
    const limitMs = command.type === "delete" ? COMMAND_LIMIT_MS : 2 * OVERVIEW_LIMIT_MS;
    const { error } =
      processId === matchMaker.processId
        ? await this.#obey(command)
        : await requestFromIPC<Outcome>(matchMaker.presence, channelOf(processId), "obey", [command], limitMs).catch(
            () => ({
              error: `Process ${processId} does not answer. Mount the console in every process.`,
            }),
          );
    if (error !== undefined) throw new LagroomError(error);
  }

  #part(roomIds: string[]): Part {
    const rooms = roomIds.flatMap((roomId) => (matchMaker.getLocalRoomById(roomId) as Room | undefined) ?? []);
    return { rooms: rooms.map(overviewOf), study: this.study?.overview() };
  }

  async #obey(command: Command): Promise<Outcome> {
    const { study } = this;
    try {
      if (command.type === "link") {
        const seat = setLink(command);
        const run = study?.hosts.find(({ run }) => run?.room.roomId === command.roomId)?.run;
        if (seat) run?.relinked(seat);
      } else if (study) await study.command(command);
      else throw new LagroomError("No study is running.");
      return {};
    } catch (error) {
      if (error instanceof LagroomError) return { error: error.message };
      throw error;
    }
  }
}
