import { LagroomError } from "../../core/error.ts";
import type { PageGame } from "../../gamekit/game.ts";
import type { GameCard } from "../../schema/page.ts";

/** A game that the server has listed. The card's addresses are relative to `base`. */
export function gameOfCard({ client, scene, picture, ...words }: GameCard, base: string | URL): PageGame {
  const lazy = (address?: string) => async () => {
    if (!address) throw new LagroomError(`The server could not bundle ${words.title}. Its log says why.`);
    return import(/* @vite-ignore */ new URL(address, base).href);
  };
  return { ...words, picture: picture ? new URL(picture, base) : undefined, client: lazy(client), scene: lazy(scene) };
}
