import { setTimeout as sleep } from "node:timers/promises";
import type { Client, Room } from "@colyseus/sdk";
import type { Random } from "../../core/random.ts";
import { type Cancel, scheduler } from "../../core/scheduler.ts";
import { MESSAGE } from "../../schema/messages.ts";
import { forgetReflection } from "../bots/reflection.ts";
import { LightClient } from "./light/client.ts";
import type { Tape } from "./light/record.ts";
import { meter } from "./meter.ts";
import { linkAt, type Plan } from "./options.ts";
import type { BotContext, BotScript } from "./script.ts";
import type { Tally } from "./tally.ts";
import { within } from "./within.ts";

const JOIN_LIMIT_MS = 20_000;
const LEAVE_LIMIT_MS = 4000;

/** What all of a worker's parties share. */
export interface Stage {
  plan: Plan;
  client: Client;
  script: BotScript;
  /** The rooms are a game's, and so take its options. */
  isGame: boolean;
  tally: Tally;
}

interface Member {
  room: Room;
  leave(): Promise<unknown>;
}

/** The bots of one room. They join as any client does: the first creates the room, and the others come by its id. */
export class Party {
  readonly #members = new Map<number, Member>();
  #size = 1;
  #joins = 0;
  #closed = false;
  #opening: Promise<void> | undefined;
  #replacing = false;

  /** With a `tape`, light clients replay it in place of the script's bots. */
  constructor(
    readonly stage: Stage,
    readonly random: Random,
    readonly tape?: Tape,
  ) {}

  /** Failures are counted, not thrown. */
  open(): Promise<void> {
    return (this.#opening = this.#fill());
  }

  async #fill(): Promise<void> {
    const first = await this.#join(1);
    if (!first) return;
    const { plan, tally } = this.stage;
    if (this.tape) tally.counts.replays++;
    this.#size = this.tape?.parts.length ?? plan.clients ?? (first.state as { seats?: number } | undefined)?.seats ?? 1;
    for (let seat = 2; seat <= this.#size; seat++) await this.#join(seat, first.roomId);
  }

  /** Replaces a bot and the whole room by turns, at random times, until `close`. A tape has no part for a newcomer. */
  async churn(): Promise<void> {
    const { churn } = this.stage.plan;
    const random = this.random.fork("churn");
    for (let whole = random.uniform() < 0.5; churn > 0 && !this.#closed; whole = !whole) {
      await sleep(Math.min(random.exponential(60_000 / churn), 2 ** 31 - 1));
      const seat = 1 + Math.floor(random.uniform(0, this.#size));
      const staying = whole || this.tape ? undefined : [...this.#members].find(([other]) => other !== seat)?.[1];
      if (staying) await this.#members.get(seat)?.leave();
      await (staying ? this.#join(seat, staying.room.roomId) : this.#replace());
    }
  }

  close(): Promise<unknown> {
    this.#closed = true;
    return this.#leaveAll();
  }

  async #replace(): Promise<void> {
    if (this.#replacing) return;
    this.#replacing = true;
    await this.#opening;
    await this.#leaveAll();
    await this.open();
    this.#replacing = false;
  }

  #leaveAll(): Promise<unknown> {
    return Promise.all([...this.#members.values()].map((member) => member.leave()));
  }

  async #join(seat: number, roomId?: string): Promise<Room | undefined> {
    const { plan, client, tally, isGame } = this.stage;
    if (this.#closed) return;
    // A tape fits only a room with the seed that it was recorded in.
    const replayed = this.tape && { seat, seed: plan.seed };
    const options = { ...(isGame && { bots: false, private: true }), ...replayed, ...plan.joinOptions };
    const startMs = performance.now();
    const joining: Promise<Room> = roomId ? client.joinById(roomId, options) : client.create(plan.room, options);
    try {
      const room = await within(JOIN_LIMIT_MS, joining, `A join took over ${JOIN_LIMIT_MS / 1000} s.`);
      if (this.#closed) return void room.leave();
      tally.times.joinMs.record(performance.now() - startMs);
      tally.counts.joined++;
      tally.counts.clients++;
      return await this.#play(room, seat);
    } catch (error) {
      joining.then((late) => late.leave()).catch(() => {});
      tally.counts.clients++;
      tally.error(error);
    }
  }

  /** Returns the room if the bot is still in it once its script has started. */
  async #play(room: Room, seat: number): Promise<Room | undefined> {
    const { plan, tally } = this.stage;
    const script = this.tape ? this.#replay : this.stage.script;
    const label = `bot ${this.#joins++}`;
    const random = this.random.fork(label);
    const timers: Cancel[] = [];
    let present = true;
    const depart = (): void => {
      present = false;
      tally.counts.left++;
      this.#members.delete(seat);
      for (const cancel of timers) cancel();
    };
    const leave = async (): Promise<unknown> => {
      if (!present) return;
      depart();
      room.reconnection.maxRetries = 0;
      return within(LEAVE_LIMIT_MS, room.leave(room.connection.isOpen), "").catch(() => room.connection.close());
    };
    const fail = (error: unknown): void => {
      if (present) tally.error(error);
      void leave();
    };
    const context: BotContext = {
      seat,
      random,
      fail,
      count: (what, amount = 1) => void (present && (tally.counts[what] += amount)),
      repeat(task) {
        const run = async (): Promise<void> => {
          // A task that awaits nothing real must not keep the worker's timers from running.
          for (; present; await sleep(0)) await task();
        };
        run().catch(fail);
      },
      every(periodMs, task) {
        if (!(periodMs >= 1)) throw new Error(`bot.every needs a period of 1 ms or more, not ${periodMs}.`);
        const firstMs = performance.now() + random.uniform(0, periodMs);
        const run = async (): Promise<void> => task();
        if (present) timers.push(scheduler.every(periodMs, () => void run().catch(fail), firstMs));
      },
    };

    forgetReflection(room);
    this.#members.set(seat, { room, leave });
    const link = this.tape ? this.tape.links[seat - 1] : linkAt(plan, seat, random.fork("link").uniform());
    meter(room, link, String(random.uniform()), tally);
    if (this.stage.isGame && !this.tape) room.onMessage(MESSAGE.refused, () => present && tally.counts.refusals++);
    // The SDK tells of a drop again at each try that fails, and gives up only after a minute.
    let failedTries = -1;
    room.onDrop(() => {
      if (!present) return;
      if (++failedTries === 0) tally.counts.disconnects++;
      if (failedTries === 1) tally.error("A connection broke, and the server did not take it back.");
    });
    room.onReconnect(() => (failedTries = -1));
    room.onError((code, message) => present && code !== undefined && tally.error(`Error ${code}: ${message}`));
    room.onLeave((code, reason) => {
      if (!present) return;
      tally.error(`The connection closed with code ${code}${reason ? `: ${reason}` : "."}`);
      depart();
    });
    const started = (async () => script(room, context))();
    await within(
      JOIN_LIMIT_MS,
      started,
      "The bot script did not return. Repeat work with bot.every or bot.repeat.",
    ).catch(fail);
    return present ? room : undefined;
  }

  readonly #replay: BotScript = (room, { seat }) => {
    const client = new LightClient(room, this.tape!.parts[seat - 1]!);
    client.on("ended", () => void this.#replace());
    client.on("lost", (why) => {
      if (this.#replacing || this.#closed) return;
      this.stage.tally.lose(why);
      void this.#replace();
    });
  };
}
