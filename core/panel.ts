// What passes between a page's impairment panel and its room's `ImpairmentPlugin`.

/** A request. Its payload is the name of the link to switch to, or nothing in order only to ask. */
export const PANEL_REQUEST = "lagroom:link";

export type PanelReply =
  | {
      /** The links on offer, each with its description. */
      links: [name: string, description: string][];
      /** The asker's present link, or null if the room has given it one that has no name. */
      current: string | null;
    }
  | { refusal: string };
