export const PALETTE = {
  ink: "#101a24",
  slate: "#2b3b4b",
  steel: "#9fb0bb",
  mist: "#d5e0e5",
  paper: "#f4f8f9",
  teal: "#2fb5a8",
  wood: "#c69a66",
  gold: "#ffc247",
  flame: "#ff7a2f",
  danger: "#d92d26",
  /** Something is held as it should be. */
  held: "#7be495",
} as const;

export const FONT = '"Inter Variable", system-ui, sans-serif';

/** Colour is never the only cue: each seat has a mark too. The first three colours are Milef et al.'s. */
const SEATS = [
  { colour: "#ef5350", mark: "●" },
  { colour: "#3d8bfd", mark: "■" },
  { colour: "#2fbf71", mark: "▲" },
  { colour: "#f5b52e", mark: "◆" },
  { colour: "#a974f0", mark: "★" },
  { colour: "#22c3d6", mark: "▼" },
  { colour: "#f071b5", mark: "✚" },
  { colour: "#b0855b", mark: "✖" },
];

export const seatColour = (seat: number): string => SEATS[(seat - 1) % SEATS.length]?.colour ?? PALETTE.steel;
export const seatMark = (seat: number): string => SEATS[(seat - 1) % SEATS.length]?.mark ?? "";
