import { el } from "../dom.ts";
import { startSession, type XrRenderer } from "./start.ts";

const STYLE = `position: fixed; bottom: 20px; left: 50%; translate: -50%; padding: 12px 20px; border: 0;
  border-radius: 8px; background: #14171fd9; color: #fff; font: 15px system-ui, sans-serif; cursor: pointer`;

/**
 * A button that enters and leaves VR, and is hidden where there is no headset. Unlike three's `VRButton` it asks for
 * bare hands, and after a failed start it says why and can be pressed again. Removing it from the page disposes of it.
 */
export function vrButton(renderer: XrRenderer): HTMLButtonElement {
  const button = el("button", { hidden: true, textContent: "Enter VR" });
  button.style.cssText = STYLE;
  renderer.xr.enabled = true;
  const enter = async (): Promise<void> => {
    await startSession(renderer);
    button.textContent = "Leave VR";
    renderer.xr.getSession()?.addEventListener("end", () => (button.textContent = "Enter VR"));
  };
  button.onclick = () => {
    // A second request would fail while the first is still starting.
    button.disabled = true;
    void (renderer.xr.getSession()?.end() ?? enter())
      .catch((error: Error) => (button.textContent = `Enter VR (the last try failed: ${error.message})`))
      .finally(() => (button.disabled = false));
  };
  navigator.xr?.isSessionSupported("immersive-vr").then(
    (supported) => (button.hidden = !supported),
    // A frame that may not use WebXR refuses the question, and the button stays hidden.
    () => undefined,
  );
  return button;
}
