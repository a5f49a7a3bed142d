import { playout, skipping } from "./basic.ts";
import type { SyncPolicy } from "./policy.ts";

/** The sync schemes by name. The state names one by its place here, so new ones go last. */
export const policies = { playout, skipping } satisfies Record<string, SyncPolicy>;

export type Scheme = keyof typeof policies;
export const SCHEMES = Object.keys(policies) as Scheme[];
