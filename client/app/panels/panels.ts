import { createNanoEvents } from "nanoevents";

/** Text with choices and buttons. It is shown on the screen and in the headset alike, and all of it stays plain text. */
export interface Panel {
  title: string;
  /** Paragraphs. Long text scrolls. */
  text?: string[];
  /** Pairs, such as a key and what it does. */
  table?: [string, string][];
  choices?: PanelChoice[];
  /** A control to type in. Only a screen shows it. */
  field?: HTMLElement;
  /** Trouble that passes, shown above the buttons. */
  notice?: string;
  buttons?: PanelButton[];
  /** Nothing on it can be pressed or chosen just now. Default false. */
  locked?: boolean;
  /** Stands to one side, so that the game can go on beside it. Default false. */
  aside?: boolean;
}

/** One of a row of options. To show a new `chosen`, update the panel. */
export interface PanelChoice {
  label: string;
  options: string[];
  /** An index of `options`. */
  chosen?: number;
  /** What the two ends of a scale mean. */
  ends?: [low: string, high: string];
  choose(index: number): void;
}

export interface PanelButton {
  label: string;
  primary?: boolean;
  /** Stands apart from the others, and draws less attention. */
  quiet?: boolean;
  disabled?: boolean;
  /** A `KeyboardEvent.key` that presses it, such as `y` or `Enter`. */
  key?: string;
  press(): void;
}

export interface OpenPanel {
  /** Cheap when nothing has changed. */
  update(panel: Panel): void;
  close(): void;
}

interface Question extends Omit<Panel, "buttons" | "choices"> {
  /** The buttons' labels. The keys 1 to 9 press them too. */
  answers: string[];
}

/** The open panels. Only the newest is shown, and closing it uncovers the one before. */
export class Panels {
  readonly events = createNanoEvents<{ change(panel: Panel | undefined): void }>();
  #open: { panel: Panel }[] = [];
  #shown: { json?: string; field?: HTMLElement } = {};

  get top(): Panel | undefined {
    return this.#open.at(-1)?.panel;
  }

  /** With `beneath` it waits under any that are open. */
  show(panel: Panel, { beneath = false } = {}): OpenPanel {
    const entry = { panel };
    this.#open.splice(beneath ? 0 : Infinity, 0, entry);
    this.#refresh();
    return {
      update: (next) => {
        entry.panel = next;
        this.#refresh();
      },
      close: () => {
        this.#open = this.#open.filter((other) => other !== entry);
        this.#refresh();
      },
    };
  }

  /** Resolves with the index of the answer, or with undefined if `signal` withdraws the question. */
  ask({ answers, ...panel }: Question, signal?: AbortSignal): Promise<number | undefined> {
    return new Promise((resolve) => {
      if (signal?.aborted) return resolve(undefined);
      const end = (answer?: number): void => {
        signal?.removeEventListener("abort", withdraw);
        open.close();
        resolve(answer);
      };
      const withdraw = (): void => end();
      const primary = answers.length === 1;
      const buttons = answers.map((label, i) => ({ label, primary, key: String(i + 1), press: () => end(i) }));
      const open = this.show({ ...panel, buttons });
      signal?.addEventListener("abort", withdraw);
    });
  }

  /** For whatever draws the panels. These reach the newest handlers, which may have changed since it drew. */
  press({ key, label }: PanelButton): void {
    const pressed = this.top?.buttons?.find((button) => (button.key ?? button.label) === (key ?? label));
    if (pressed && !pressed.disabled && !this.top?.locked) pressed.press();
  }

  choose(choice: number, option: number): void {
    if (!this.top?.locked) this.top?.choices?.[choice]?.choose(option);
  }

  #refresh(): void {
    const [json, field] = [JSON.stringify(this.top), this.top?.field];
    if (json === this.#shown.json && field === this.#shown.field) return;
    this.#shown = { json, field };
    this.events.emit("change", this.top);
  }
}
