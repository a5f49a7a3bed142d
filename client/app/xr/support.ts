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
