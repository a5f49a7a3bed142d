import type { WebGLRenderer } from "three";
import { rateFor } from "./clock.ts";

export type XrRenderer = Pick<WebGLRenderer, "xr"> & Partial<Pick<WebGLRenderer, "getContext">>;

/** Starts a session with hand tracking. If that fails, it leaves none open, since an open one refuses every other. */
export async function startSession(renderer: XrRenderer): Promise<void> {
  const features = { requiredFeatures: ["local-floor"], optionalFeatures: ["hand-tracking"] };
  const session = await navigator.xr!.requestSession("immersive-vr", features);
  try {
    // A PC may have to change graphics cards here, and can fail once. If it did so inside three, the canvas would be
    // left with no size when the session ended.
    await renderer.getContext?.().makeXRCompatible();
    await renderer.xr.setSession(session);
  } catch (error) {
    await session.end().catch(() => undefined);
    throw error;
  }
}

/** A device that offers no choice, or that refuses, keeps its own rate. */
export function askForRate(session: XRSession, wantedHz: number): void {
  const hz = rateFor([...(session.supportedFrameRates ?? [])], wantedHz);
  if (hz !== undefined && hz !== session.frameRate) void session.updateTargetFrameRate(hz).catch(() => undefined);
}
