/** What `lagroomPage` tells the page, as `config.json`. */
export interface PageConfig {
  /** The server's protocol, so that the page can tell of a mismatch before anyone fills in a form. 0.1.0 gives none. */
  protocol?: number;
  /** Where matchmaking and the sockets are: a URL, or a path on the page's host. */
  endpoint: string;
  token?: string;
  /** The games that this server has, by name. */
  games: Record<string, ServedGame>;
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
