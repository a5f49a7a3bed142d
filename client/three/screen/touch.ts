// The controls that fingers get. They carry their own style, so that any page can show them.
import { el } from "../dom.ts";
import { PALETTE } from "../kit/palette.ts";
import type { Action, Screen } from "./screen.ts";

const RIM = "#ffffff70";
const PAD = `display: grid; box-sizing: border-box; width: 82px; aspect-ratio: 1; border: 2px solid ${RIM};
  border-radius: 50%; background: ${PALETTE.ink}99; color: ${PALETTE.paper}; font-weight: 600; text-transform: capitalize;
  place-items: center; pointer-events: auto; touch-action: none`;

function track(element: HTMLElement, listener: (event: PointerEvent, down: boolean) => void): HTMLElement {
  const onChange: typeof listener = (event, down) => {
    element.style.borderColor = down ? PALETTE.gold : RIM;
    listener(event, down);
  };
  element.style.cssText = `${PAD}; ${element.style.cssText}`;
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    onChange(event, true);
  };
  element.onpointermove = (event) => element.hasPointerCapture(event.pointerId) && onChange(event, true);
  element.onpointerup = element.onpointercancel = (event) => onChange(event, false);
  element.oncontextmenu = (event) => event.preventDefault();
  return element;
}

export function touchButton(screen: Screen, label: string, action: Action): HTMLElement {
  return track(el("div", { className: "pad", role: "button" }, label), (_event, down) => screen.set(action, down));
}

export function touchStick(screen: Screen, label: string): HTMLElement {
  const knob = el("i");
  const pad = el("div", { className: "pad stick", role: "slider", ariaLabel: label }, knob);
  knob.style.cssText = "width: 50px; aspect-ratio: 1; border-radius: 50%; background: #ffffffc0";
  pad.style.cssText = "width: 120px; margin-right: auto";
  return track(pad, ({ clientX, clientY }, down) => {
    const { left, top, width } = pad.getBoundingClientRect();
    const stick = screen.stick.set(clientX - left - width / 2, top + width / 2 - clientY);
    stick.multiplyScalar(down ? 2.5 / width : 0).clampLength(0, 1);
    knob.style.translate = `${stick.x * 70}% ${-stick.y * 70}%`;
  });
}
