/** In the order of `NETCODES`. */
export const NETCODE_LABELS = ["Adaptive (ours)", "Reference (the paper's)"];
