import { type SchemaType, t } from "@colyseus/schema";
import { ScoredState } from "../../api/schema.ts";

export const BALLOON_KINDS = ["standard", "small", "hard", "soft"] as const;
export type BalloonKind = (typeof BALLOON_KINDS)[number];

export const BalloonState = ScoredState.extend(
  {
    /** An index of `BALLOON_KINDS`: a study's participants must not be sent the condition's name. */
    kind: t.uint8().default(0),
    /** Both players go for the same balloon. */
    sharedBalloons: t.boolean().default(false),
    /** The force at which a balloon bursts. At 0 it bursts by volume. */
    burstN: t.float64().default(0),
    /** The last trial's mean lag on each seat's stylus. It is empty until the results. */
    lagsMs: t.array("uint16"),
  },
  "LagroomBalloon",
);
export type BalloonState = SchemaType<typeof BalloonState>;

export const kindOf = (state: BalloonState): BalloonKind => BALLOON_KINDS[state.kind]!;
