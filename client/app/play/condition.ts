import { NETCODES } from "../../../schema/game.ts";
import "../style/condition.css";
import { Effects } from "../../net/effects/effects.ts";
import type { GameClient } from "../../net/game.ts";
import type { GameView } from "../../net/view.ts";
import { el, setText } from "../dom.ts";
import type { NetcodeGuide } from "../scenes/netcode.ts";
import { seatColour, seatMark } from "../../three/kit/palette.ts";
import { NETCODE_LABELS } from "../../three/kit/words.ts";

/** The result reports on this many of the conditions that a trial was played under, the latest ones. */
const MOST_STRETCHES = 3;

/** Tells a viewer which network and netcode the room has, what to watch for, and what the netcode did to them. */
export class Condition {
  readonly #effects: Effects;
  #name: string | undefined;
  /** What the state says of the condition, until the next patch. */
  #described: string | undefined;

  /** `say` shows a line for a few seconds. */
  constructor(
    readonly client: GameClient,
    readonly guide: NetcodeGuide | undefined,
    readonly say: (line: string) => void,
  ) {
    this.#effects = new Effects(() => guide?.meters() ?? []);
    for (const event of ["patch", "resumed"] as const) client.session.on(event, () => (this.#described = undefined));
  }

  /** A server that does not let players choose does not name its network, which may be part of a blind test. */
  get network(): string {
    return this.client.state.network || "the server's choice";
  }

  get netcode(): string {
    const { netcode, otherScheme } = this.client.state;
    return otherScheme ? `the scheme ${otherScheme}` : NETCODE_LABELS[netcode]!;
  }

  /** Each seat's round trip, and a spectator's own as seat 0. */
  get roundTrips(): { seat: number; text: string }[] {
    const { players, seat: own, clock } = this.client.session;
    const viewers = own === 0 ? [...players, { seat: 0, rttMs: clock.rttMs }] : players;
    return viewers.map(({ seat, rttMs }) => ({
      seat,
      text: `${seat === own ? "you " : ""}${Math.round(rttMs)} ms`,
    }));
  }

  /** All of it as paragraphs, for a headset's menu. */
  get text(): string[] {
    const trips = this.roundTrips.map(({ seat, text }) => `${seatMark(seat)} ${text}`);
    return [`${this.#describe()}\nRound trip: ${trips.join("  ")}`, this.#watchFor].filter(Boolean);
  }

  /** The counts so far under the present condition. */
  get counts(): string[] {
    const latest = this.#effects.stretches.at(-1);
    return latest && latest.condition === this.#name ? latest.lines : [];
  }

  /** The result's paragraphs: each condition that this viewer saw the trial under, with its counts. */
  get results(): string[] {
    const stretches = this.#effects.stretches.slice(-MOST_STRETCHES);
    return stretches.map(({ condition, lines }, i) => {
      // A network that has not changed is not named again.
      const [network, netcode] = condition.split("\n");
      const same = stretches[i - 1]?.condition.startsWith(`${network}\n`);
      return [...(same ? [] : [network]), lines.length > 0 ? `${netcode}. You saw:` : netcode, ...lines].join("\n");
    });
  }

  get #watchFor(): string {
    const { state } = this.client;
    return (!state.otherScheme && this.guide?.watchFor[NETCODES[state.netcode]!]) || "";
  }

  /** Takes every frame. Everyone is told of a switch, whoever made it. */
  see(view: GameView): void {
    const name = (this.#described ??= this.#describe());
    if (name !== (this.#name ?? name)) this.say(this.#watchFor || name);
    this.#name = name;
    this.#effects.see(view, name);
  }

  #describe(): string {
    return `Network: ${this.network}\nNetcode: ${this.netcode}`;
  }
}

/** The condition, in view all the time on a screen. */
export class ConditionStrip {
  readonly element = el("section", { className: "condition", ariaLabel: "Condition" });
  /** What the strip was built for, and in it the text of each round trip. */
  #shown: string | undefined;
  #trips: HTMLElement[] = [];

  update(condition: Condition | undefined): void {
    if (!condition) {
      this.element.hidden = true;
      this.#shown = undefined;
      return;
    }
    const { network, netcode, roundTrips } = condition;
    const { state, session } = condition.client;
    // The player who chooses has the netcode in a list just above.
    const listed = session.seat !== 0 && session.seat === state.chooser && !state.otherScheme;
    let shown = listed ? network : `${network}\n${netcode}`;
    for (const { seat } of roundTrips) shown += `\n${seat}`;
    if (shown !== this.#shown) this.#build(network, listed ? undefined : netcode, roundTrips);
    this.#shown = shown;
    roundTrips.forEach(({ text }, i) => setText(this.#trips[i]!, text));
  }

  #build(network: string, netcode: string | undefined, roundTrips: { seat: number }[]): void {
    this.element.hidden = false;
    this.#trips = roundTrips.map(() => el("span", { className: "trip" }));
    const part = (name: string, ...value: (Node | string)[]): HTMLElement =>
      el("span", {}, el("small", {}, `${name} `), ...value);
    const trips = roundTrips.flatMap(({ seat }, i) => {
      const mark = el("span", {}, seatMark(seat));
      mark.style.color = seatColour(seat);
      return [mark, "\u00a0", this.#trips[i]!, " "];
    });
    this.element.replaceChildren(
      el(
        "p",
        {},
        part("Network", network),
        netcode !== undefined && part("Netcode", netcode),
        part("Round trip", ...trips),
      ),
    );
  }
}
