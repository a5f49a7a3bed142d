import { clamp } from "../../../schema/vector.ts";
import type { Prompt, Reply } from "../../../schema/study.ts";
import { el } from "../dom.ts";
import type { Panel, PanelButton } from "../panels/panels.ts";
import { recall, remember } from "../storage.ts";

const DRAFT = "lagroom-draft";
const STEPS = [-10, -1, 1, 10];

export const forgetDraft = (): void => remember("sessionStorage", DRAFT, null);

/** One prompt on a panel, and what has been chosen so far. */
export class PromptForm {
  /** On a screen, numbers and text are typed here. A headset has no keyboard. */
  readonly #input: HTMLInputElement | HTMLTextAreaElement | undefined;
  #value: Reply = null;

  constructor(
    participant: string,
    readonly prompt: Prompt,
    readonly submit: (value: Reply) => void,
    readonly changed: () => void,
  ) {
    const { field, text: ariaLabel } = prompt;
    if (field?.type === "text") this.#input = el("textarea", { ariaLabel, rows: 4, maxLength: field.maxLength });
    else if (field) this.#input = el("input", { ariaLabel, type: "number", min: `${field.min}`, max: `${field.max}` });
    const input = this.#input;
    if (!input) return;
    // People reload a page whose network has gone, so what they have typed is kept until it is stored.
    const id = `${participant}/${prompt.id}`;
    const draft = recall<{ id: string; text: string }>("sessionStorage", DRAFT);
    if (draft?.id === id) input.value = draft.text;
    input.oninput = () => remember("sessionStorage", DRAFT, { id, text: input.value });
  }

  /** While an answer is on its way, whatever was typed after it would be lost. */
  set sending(sending: boolean) {
    if (this.#input) this.#input.readOnly = sending;
  }

  panel(inHeadset: boolean): Panel {
    const { title, choices, ends, field, optional } = this.prompt;
    const text = this.prompt.text.split(/\n+/);
    if (optional === undefined) {
      const buttons = choices.map(({ label, value }) => ({
        label,
        primary: choices.length === 1,
        press: () => this.submit(value),
      }));
      return { title, text, buttons };
    }
    const set = (value: Reply): void => {
      this.#value = value;
      this.changed();
    };
    const typed = this.#input !== undefined && !inHeadset;
    // An answer takes a second press, so that a slip can be mended and a double click answers nothing more.
    const press = (): void => (typed ? this.#submitTyped() : this.submit(this.#value));
    const buttons: PanelButton[] = [
      { label: "Next", primary: true, key: "Enter", disabled: !typed && this.#value === null, press },
    ];
    if (optional) buttons.push({ label: "Skip", press: () => this.submit(null) });
    if (typed) return { title, text, field: this.#input, buttons };
    if (field?.type === "text")
      return { title, text: [...text, "Please tell the experimenter."], buttons: buttons.slice(1) };
    if (field) {
      const options = STEPS.map((step) => (step > 0 ? `+${step}` : `${step}`));
      const choose = (i: number): void =>
        set(clamp(Number(this.#value ?? field.min) + STEPS[i]!, field.min, field.max));
      return {
        title,
        text,
        buttons,
        choices: [{ label: `Your answer: ${this.#value ?? "none yet"}`, options, choose }],
      };
    }
    const chosen = choices.findIndex(({ value }) => value === this.#value);
    const scale = { options: choices.map(({ label }) => label), ends, chosen: chosen < 0 ? undefined : chosen };
    return { title, buttons, choices: [{ label: text.join(" "), ...scale, choose: (i) => set(choices[i]!.value) }] };
  }

  #submitTyped(): void {
    const input = this.#input!;
    input.required = !this.prompt.optional;
    if (!input.reportValidity()) return;
    const typed = input.value.trim();
    this.submit(typed === "" ? null : input instanceof HTMLInputElement ? Number(typed) : typed);
  }
}
