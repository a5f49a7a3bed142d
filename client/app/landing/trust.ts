import { MatchMakeError } from "@colyseus/sdk";
import { el } from "../dom.ts";
import type { Server } from "../server.ts";

/** Whether a seat was reserved over https, under a generated certificate, and its socket then failed to open. */
export function socketRefused({ config }: Server, error: unknown): boolean {
  // A browser gives no reason for that, and every other failure has a message.
  return error instanceof MatchMakeError && !error.message && config.certificate !== undefined;
}

/** On Apple's devices, accepting a certificate's warning may not cover `wss`. Trusting its authority does. */
export function showTrustGuide({ config }: Server): void {
  const steps = [
    [el("a", { href: config.certificate }, "Download this server's certificate"), ", and choose Allow."],
    ["In Settings, open General, then VPN & Device Management. Choose Lagroom, and install it."],
    ["In General, open About, then Certificate Trust Settings. Turn Lagroom on."],
  ];
  const box = el(
    "dialog",
    { className: "guide", ariaLabel: "Trust this server" },
    el("h2", {}, "Trust this server"),
    el(
      "p",
      {},
      "The page loaded, but this browser refuses the game's connection. On a Vision Pro, iPhone or iPad, accepting the warning is not enough:",
    ),
    el("ol", {}, ...steps.map((step) => el("li", {}, ...step))),
    el(
      "p",
      {},
      "Do this only for a server that you know, and remove the profile when you are done. On another device, check that no firewall or proxy blocks WebSockets.",
    ),
    el(
      "div",
      { className: "actions" },
      el("button", { className: "primary", onclick: () => location.reload() }, "Try again"),
    ),
  );
  // A headset shows none of the page.
  void window.lagroom?.stage.renderer.xr.getSession()?.end();
  document.querySelector("dialog")?.remove();
  document.body.appendChild(box).showModal();
}
