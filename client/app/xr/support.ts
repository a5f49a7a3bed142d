import type { Panels } from "../panels/panels.ts";
import { explain } from "../server.ts";

/** Why this browser cannot enter VR, and what to do about it. Undefined if it can. */
export async function whyNoHeadset(): Promise<string | undefined> {
  if (!isSecureContext)
    return "VR needs a secure page, and this one came over plain http. Start the server with --lan and open its https address. You can still play on this screen.";
  if (!navigator.xr)
    return "This browser has no WebXR. Open the link in a headset's browser for VR, or play here by mouse, keyboard or touch.";
  if (!(await navigator.xr.isSessionSupported("immersive-vr").catch(() => false)))
    return "No headset was found. Open the link in a headset's browser for VR, or play here by mouse, keyboard or touch.";
  return undefined;
}

/** Starts a session, or says why it cannot. Call it from a click. */
export async function enterVr({
  headset,
  panels,
}: {
  headset: { enter(): Promise<void> };
  panels: Panels;
}): Promise<void> {
  const failed = (error: unknown): string =>
    `${explain(error)} Check that the headset is awake, and press Enter VR again.`;
  const why = (await whyNoHeadset()) ?? (await headset.enter().catch(failed));
  if (why) await panels.ask({ title: "VR cannot start", text: [why], answers: ["Close"] });
}
