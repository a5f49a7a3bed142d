// The controls that fingers get. The style sheet hides them from a mouse.
import { el } from "../dom.ts";
import type { Action, Screen } from "./screen.ts";

function track(element: HTMLElement, onChange: (event: PointerEvent, down: boolean) => void): HTMLElement {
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
  return track(pad, ({ clientX, clientY }, down) => {
    const { left, top, width } = pad.getBoundingClientRect();
    const stick = screen.stick.set(clientX - left - width / 2, top + width / 2 - clientY);
    stick.multiplyScalar(down ? 2.5 / width : 0).clampLength(0, 1);
    knob.style.translate = `${stick.x * 70}% ${-stick.y * 70}%`;
  });
}
