import { stringify } from "csv-stringify/sync";
import type { TrialRecord } from "../../gamekit/bots/kit.ts";

export const VIEWS_HEADER = "trial,viewer,tMs,body,x,y,z,holder\n";

/** What every client drew in a trial, as CSV rows: one for each frame and body. `tMs` counts from the trial's start. */
export function viewRows({ frames }: TrialRecord, trial: number): string {
  return stringify(
    frames
      .flat()
      .flatMap(({ seat, elapsedS, bodies }) =>
        bodies.map(({ id, pose: { position }, holder }) => [
          ...[trial, seat, (elapsedS * 1000).toFixed(2), id],
          ...[position.x, position.y, position.z].map((metres) => metres.toFixed(4)),
          holder || "",
        ]),
      ),
  );
}
