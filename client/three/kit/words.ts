import type { GameView, ResultView } from "../../net/view.ts";
import { seatMark } from "./palette.ts";

/** In the order of `NETCODES`. */
export const NETCODE_LABELS = ["Adaptive (ours)", "Reference (the paper's)"];

export const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** A seat's mark and its player's name, such as "▲ Zoë". */
export function nameOf({ players }: Pick<ResultView, "players">, seat: number): string {
  return `${seatMark(seat)} ${players.find((player) => player.seat === seat)?.name ?? `Seat ${seat}`}`;
}

/** The headline of a result that has one winner. */
export const wins = (view: GameView, seat: number): string =>
  seat === view.seat ? "You win" : `${nameOf(view, seat)} wins`;

/** Whole minutes and seconds, such as "1:07". */
export function clock(seconds: number): string {
  const whole = Math.max(0, Math.floor(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
