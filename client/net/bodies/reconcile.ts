// Reconciliation: which episode of a body a client shows, given its own predicted acts and what the server says.
import { type EpisodeFacts, intercepts } from "./episode.ts";

/** A hidden tab hears of episodes and shows none, so the oldest are forgotten. */
const MOST_QUEUED = 16;

interface Episodes<E> {
  readonly shown: E;
  /** The server's episodes that are yet to be shown, oldest first. */
  readonly queue: readonly E[];
  /** The last of the server's episodes that was shown, or that confirmed an act. A refusal rolls back to it. */
  readonly confirmed: E;
  /** The last episode that the server has told of. */
  readonly latest: E;
}

/**
 * - `following`: the server's episodes are shown in turn, each when it is due.
 * - `predicting`: the client shows the result of its own acts, and the queue waits until they have been judged.
 */
export type Reconciliation<E> = Episodes<E> &
  ({ readonly phase: "following" } | { readonly phase: "predicting"; readonly unconfirmed: readonly number[] });

export type ReconcileEvent<E> =
  /** This client has acted, and shows the result at once. */
  | { type: "acted"; episode: E }
  /** The server's state has a new epoch or mode. */
  | { type: "heard"; episode: E }
  /** The server has given the simulation of its latest episode to another seat. */
  | { type: "reassigned"; owner: number }
  | { type: "refused"; act: number }
  /** The time has come to show the first episode in the queue. */
  | { type: "due" }
  /** The connection is back, and `episode` is the server's state. Acts that it never got are lost. */
  | { type: "resumed"; episode: E }
  /** Room time has gone back to `nowMs`. */
  | { type: "rewound"; nowMs: number };

export interface Reconciled<E> {
  state: Reconciliation<E>;
  /** If `shown` is to be started, whether the drawn pose jumps to it or eases. */
  transition?: "jump" | "ease";
}

export function following<E>(episode: E): Reconciliation<E> {
  return { phase: "following", shown: episode, queue: [], confirmed: episode, latest: episode };
}

/** The state after an event, for the client in `seat`. It changes none of its arguments. */
export function reconcile<E extends EpisodeFacts>(
  state: Reconciliation<E>,
  event: ReconcileEvent<E>,
  seat: number,
): Reconciled<E> {
  switch (event.type) {
    case "acted": {
      const { episode } = event;
      // A report of rest starts no epoch, so it adds nothing to confirm.
      const acts =
        episode.mode === "rest" && !episode.socket ? unconfirmed(state) : [...unconfirmed(state), episode.act];
      return { state: awaiting({ ...state, shown: episode }, acts), transition: episode.socket ? "ease" : "jump" };
    }
    case "heard":
      return hear(state, event.episode, seat);
    case "reassigned":
      return { state: amend(state, ({ key }) => key === state.latest.key, { owner: event.owner }) };
    case "refused":
      return unconfirmed(state).includes(event.act) ? rollBack(state, seat) : { state };
    case "due":
      return state.phase === "following" && state.queue.length > 0 ? showNext(state) : { state };
    case "resumed":
      return { state: following(event.episode), transition: "ease" };
    case "rewound":
      return { state: amend(state, ({ by, atMs }) => by === seat && atMs > event.nowMs, { atMs: event.nowMs }) };
  }
}

function hear<E extends EpisodeFacts>(state: Reconciliation<E>, episode: E, seat: number): Reconciled<E> {
  // The room's placement corrects no mistake of this client's, so there is nothing to hide by easing.
  if (movedByRoom(episode, state.latest)) return { state: following(episode), transition: "jump" };
  if (episode.by === seat && unconfirmed(state).includes(episode.act)) return { state: confirm(state, episode) };
  // A flight that a delayed player caught or struck never came to rest for them, so that rest is not shown.
  const caught = intercepts(episode) && episode.takenS >= 0 && state.queue.at(-1)?.mode === "rest";
  const queue = [...(caught ? state.queue.slice(0, -1) : state.queue), episode].slice(-MOST_QUEUED);
  return { state: { ...state, queue, latest: episode } };
}

/** Whether the room has placed or given the body. A launch that skips an epoch had a placement before it in its patch. */
function movedByRoom({ mode, by, act, epoch }: EpisodeFacts, latest: EpisodeFacts): boolean {
  if (mode === "held") return act === 0 && epoch !== latest.epoch;
  return by === 0 && (mode === "rest" ? epoch !== latest.epoch : epoch > latest.epoch + 1);
}

/** The server has accepted an act, and so has judged all before it. Whatever was queued has been overtaken. */
function confirm<E extends EpisodeFacts>(state: Reconciliation<E>, episode: E): Reconciliation<E> {
  const sameAct = state.shown.act === episode.act;
  const shown = sameAct ? { ...state.shown, epoch: episode.epoch } : state.shown;
  const confirmed = sameAct && shown.mode === episode.mode ? shown : episode;
  // One patch can confirm a launch and bring the rest that ended it.
  const queue = episode.mode === "rest" ? [episode] : [];
  const later = unconfirmed(state).filter((act) => act > episode.act);
  return awaiting({ shown, queue, confirmed, latest: confirmed }, later);
}

/**
 * Goes back to the confirmed episode, unless that is this client's own hand and the body has since been taken from it, or
 * a flight that is known to have ended in a collision.
 */
function rollBack<E extends EpisodeFacts>(state: Reconciliation<E>, seat: number): Reconciled<E> {
  const { confirmed, queue } = state;
  const taken = confirmed.mode === "held" && confirmed.by === seat && queue.length > 0;
  const collided = confirmed.mode === "flight" && queue[0]?.mode === "flight" && queue[0].streamed && !queue[0].struck;
  return showNext({ ...state, queue: taken || collided ? queue : [confirmed, ...queue] });
}

function showNext<E>({ queue, latest }: Episodes<E>): Reconciled<E> {
  return { state: { ...following(queue[0]!), queue: queue.slice(1), latest }, transition: "ease" };
}

const unconfirmed = <E>(state: Reconciliation<E>): readonly number[] =>
  state.phase === "predicting" ? state.unconfirmed : [];

function awaiting<E>({ shown, queue, confirmed, latest }: Episodes<E>, acts: readonly number[]): Reconciliation<E> {
  const episodes = { shown, queue, confirmed, latest };
  return acts.length > 0
    ? { ...episodes, phase: "predicting", unconfirmed: acts }
    : { ...episodes, phase: "following" };
}

/** Changes some facts of every episode that `matches`. */
function amend<E extends EpisodeFacts>(
  state: Reconciliation<E>,
  matches: (episode: E) => boolean,
  facts: Partial<EpisodeFacts>,
): Reconciliation<E> {
  const fix = (episode: E): E => (matches(episode) ? { ...episode, ...facts } : episode);
  const { shown, queue, confirmed, latest } = state;
  return { ...state, shown: fix(shown), queue: queue.map(fix), confirmed: fix(confirmed), latest: fix(latest) };
}
