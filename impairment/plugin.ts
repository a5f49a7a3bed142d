import type { Client } from "@colyseus/core";
import { z } from "zod";
import { LagroomError, oneOf, quote } from "../core/error.ts";
import { PANEL_REQUEST, type PanelReply } from "../core/panel.ts";
import { parse } from "../core/parse.ts";
import { LagroomPlugin } from "../core/plugin.ts";
import { Random } from "../core/random.ts";
import { type Offer, offersOf } from "./panel.ts";
import { parseLink, parsePlayerLink } from "./parse.ts";
import type { Link, Profile } from "./profile.ts";
import { Tap } from "./tap/tap.ts";
import { type LinkStats, Wire } from "./wire.ts";

export interface ImpairmentOptions {
  /** One seed gives one network for each place in the join order. Default: 1. */
  seed?: number | string;
  /** Each client's link from its join on, or a function that chooses it. Default: none. */
  link?: Link | ((client: Client, joinOptions: unknown) => Link | undefined);
  /** Carries `.unreliable()` fields and unreliable inputs over WebSocket, with real loss. Default: false. */
  datagrams?: boolean;
  /** Lets a player choose a preset or a bounded profile with the join option `link`. Default: false. */
  playersChoose?: boolean;
  /**
   * Lets each page's `impairmentPanel` switch its own link, unless NODE_ENV is "production". An object adds links of
   * your own to the panel's list, by name. Default: false.
   */
  panel?: boolean | Record<string, Link>;
}

const schema = z.object({
  seed: z.unknown().optional(),
  link: z.unknown().optional(),
  datagrams: z.boolean().optional(),
  playersChoose: z.boolean().optional(),
  panel: z.union([z.boolean(), z.record(z.string(), z.unknown())], "give true, or links by name").optional(),
});

const nameOf = (link: Link = "clean"): string | undefined => (typeof link === "string" ? link : undefined);

/** Gives each client of a room a network of its own. */
export class ImpairmentPlugin extends LagroomPlugin {
  override readonly pluginName = "impairment";
  readonly #options: ImpairmentOptions;
  readonly #taps = new Map<string, Tap>();
  /** The name of each client's link, where it has one. */
  readonly #names = new Map<string, string | undefined>();
  readonly #offers: Map<string, Offer> | undefined;
  #random: Random;
  #joins = 0;

  constructor(options: ImpairmentOptions = {}) {
    super();
    parse("ImpairmentPlugin options", schema, options);
    for (const key of Object.keys(options)) oneOf("ImpairmentPlugin option", key, Object.keys(schema.shape));
    const { seed = 1, link, panel } = options;
    this.#offers = panel ? offersOf(panel === true ? {} : panel) : undefined;
    this.#options = { ...options, link: link === undefined || typeof link === "function" ? link : parseLink(link) };
    this.#random = new Random(seed);
  }

  /** Replaces a client's link. A bad link throws, and the old one stays. */
  set(sessionId: string, link: Link): void {
    const tap = this.#tapOf(sessionId);
    if (!tap) throw new LagroomError(`No client in this room has the session id ${quote(sessionId)}.`);
    tap.wire.set(link);
    tap.update();
    this.#names.set(sessionId, nameOf(link));
  }

  /** Gives a client a clean link again. Frames that are on their way still arrive first. */
  clear(sessionId: string): void {
    const tap = this.#tapOf(sessionId);
    tap?.wire.clear();
    tap?.update();
    if (tap) this.#names.set(sessionId, nameOf(undefined));
  }

  /** Changes the seed for the clients that join from now on. */
  reseed(seed: number | string): void {
    this.#random = new Random(seed);
  }

  /** The profile in force, which for a scenario is that of its present step. */
  profileOf(sessionId: string): Profile | undefined {
    return this.#tapOf(sessionId)?.wire.profile;
  }

  /** A clean link is left alone, so its frames are counted only from a call of this until the next `clear`. */
  stats(sessionId: string): LinkStats | undefined {
    const tap = this.#tapOf(sessionId);
    if (!tap) return undefined;
    tap.wire.watched = true;
    tap.update();
    return tap.wire.stats;
  }

  protected override attached(): void {
    this.room.onMessage(PANEL_REQUEST, (client: Client, name: unknown) => this.#answerPanel(client, name));
  }

  protected override joined(client: Client, options: unknown): void {
    const link = this.#linkFor(client, options);
    const wire = new Wire(this.#random.fork(this.#joins++));
    if (link !== undefined) wire.set(link);
    this.#tap(client, wire);
    this.#names.set(client.sessionId, nameOf(link));
  }

  protected override reconnected(client: Client): void {
    const old = this.#taps.get(client.sessionId);
    old?.end();
    if (old) this.#tap(client, old.wire);
  }

  protected override left(client: Client): void {
    this.#forget(client.sessionId);
  }

  protected override disposed(): void {
    for (const sessionId of this.#taps.keys()) this.#forget(sessionId);
  }

  #answerPanel({ sessionId }: Client, name: unknown): PanelReply {
    const offers = this.#offers;
    if (!offers) return { refusal: "The room's ImpairmentPlugin lacks the option `panel: true`." };
    if (process.env.NODE_ENV === "production") return { refusal: 'The server has NODE_ENV="production".' };
    if (name !== undefined) {
      const offer = offers.get(name as string);
      if (!offer || !this.#taps.has(sessionId)) return { refusal: `The room offers no link ${quote(name)}.` };
      this.set(sessionId, offer.link);
      this.#names.set(sessionId, name as string);
    }
    const links = [...offers].map(([offered, { description }]): [string, string] => [offered, description]);
    return { links, current: this.#names.get(sessionId) ?? null };
  }

  #tapOf(sessionId: string): Tap | undefined {
    if (typeof sessionId === "string") return this.#taps.get(sessionId);
    throw new LagroomError(`The session id is of type ${typeof sessionId}. Give client.sessionId.`);
  }

  #linkFor(client: Client, options: unknown): Link | undefined {
    const { link, playersChoose } = this.#options;
    const chosen = playersChoose ? (options as { link?: unknown } | undefined)?.link : undefined;
    if (chosen !== undefined) return parsePlayerLink(chosen);
    if (typeof link !== "function") return link;
    const given = link(client, options);
    // A promise has no keys, so it would pass for a clean profile.
    if (given instanceof Promise) throw new LagroomError("ImpairmentPlugin's link function must not be async.");
    return given;
  }

  #tap(client: Client, wire: Wire): void {
    this.#taps.set(client.sessionId, new Tap(this.room, client, wire, this.#options.datagrams ?? false));
  }

  /** The last frames and the close still reach a client that has left, even after the room has gone. */
  #forget(sessionId: string): void {
    const tap = this.#taps.get(sessionId);
    this.#taps.delete(sessionId);
    this.#names.delete(sessionId);
    if (tap?.ended) tap.wire.stop();
    else if (tap) tap.onEnd = () => tap.wire.stop();
  }
}
