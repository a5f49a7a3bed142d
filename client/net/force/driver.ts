import type { Vec3 } from "../../../schema/vector.ts";

/** What a driver tells the loop. Its axes are the person's: x to the right, y up, and z towards them. */
export interface DriverEvents {
  /** The handle's position in metres. The loop answers each with one `push`. */
  position(at: Vec3): void;
  /** Ends the loop. `why` is shown to the person, so it should say what to do. */
  failed(why: string): void;
}

/** An open device. */
export interface DriverLink {
  /** Sets the force in newtons. The loop may push a zero at any time, without waiting for a position. */
  push(force: Vec3): void;
  close(): void;
}

/**
 * One kind of force-feedback device: position in, force out. It runs in the worker, behind the loop's limits. Call
 * `serveForce(driver)` in a worker of your own, and give `ForceDevice` the option `worker`. `serveForce(inverse3)`
 * there also suits a content security policy that forbids `blob:`.
 */
export interface ForceDriver {
  name: string;
  /** `url` is the option of the page's `ForceDevice`. */
  open(events: DriverEvents, url: string | undefined): DriverLink;
}
