/** What `lagroomPage` tells the page, as `config.json`. */
export interface PageConfig {
  /** The server's protocol, so that the page can tell of a mismatch before anyone fills in a form. 0.1.0 gives none. */
  protocol?: number;
  /** Where matchmaking and the sockets are: a URL, or a path on the page's host. */
  endpoint: string;
  token?: string;
  /** Where to get the authority that signed the server's certificate, if that was generated. */
  certificate?: string;
  /** The games that this server has, by name. */
  games: Record<string, ServedGame>;
  /** Those of them that have a scene, and a study's game. */
  cards: GameCard[];
}

/** A game as the page and the replay get it. A game that could not be bundled has no addresses. */
export interface GameCard {
  name: string;
  title: string;
  sentence: string;
  paper?: string;
  /** The addresses of the picture and the two modules, relative to the list that has the card. */
  picture?: string;
  client?: string;
  scene?: string;
}

export interface ServedGame {
  /** The name that its room is defined under. */
  room: string;
  bots: boolean;
  /** The networks to offer. Empty unless players may choose. */
  presets: { name: string; description: string }[];
}

/** The longest name that a player may have. */
export const NAME_LENGTH = 24;
