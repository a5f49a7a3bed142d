import { LagroomError } from "../../../core/error.ts";
import type { GameName } from "../../../games/catalogue.ts";
import { type Reply, type StudyStatus, WATCHER } from "../../../schema/study.ts";
import { StudyClient } from "../../net/study.ts";
import type { OpenPanel, Panel } from "../panels/panels.ts";
import { preload, type Shell } from "../play/shell.ts";
import { PromptForm } from "./prompt.ts";
import { Seat } from "./seat.ts";

const POLL_MS = 500;
const AWAY = "The server does not answer. What you have done so far is saved, and this page keeps trying.";
const UNSAVED = "Your answer is not saved yet. Keep this page open: it keeps trying.";

/** A participant's page. It shows whatever step the server says, so a reload or a restart loses nothing. */
class Participant {
  #status: StudyStatus | undefined;
  #form: PromptForm | undefined;
  #seat: Seat | undefined;
  #open: OpenPanel | undefined;
  #trouble: string | undefined;
  /** Counts replies, since a status that was asked for before one is out of date. */
  #replies = 0;
  #saving = false;
  /** Two pages with one link would otherwise take the seat from each other for ever. */
  #displaced = false;

  constructor(
    readonly shell: Shell,
    readonly study: StudyClient,
  ) {}

  /** It goes on asking after the end, since the experimenter may still repeat the last trial. */
  async run(): Promise<void> {
    for (; ; await new Promise((resolve) => setTimeout(resolve, POLL_MS))) {
      if (this.#saving || this.#displaced) continue;
      const replies = this.#replies;
      try {
        const status = await this.study.status();
        if (replies !== this.#replies) continue;
        [this.#status, this.#trouble] = [status, undefined];
        await this.#follow(status);
      } catch (error) {
        if (!this.#status && error instanceof LagroomError) this.#trouble = error.message;
        else if (this.#status?.step.kind !== "done") this.#trouble = AWAY;
      }
      this.#draw();
    }
  }

  async #follow({ step, game }: StudyStatus): Promise<void> {
    const seat = this.#seat;
    if (seat && !seat.gone && step.kind === "play" && step.roomId === seat.step.roomId) return void (seat.step = step);
    if (seat?.lingering) return;
    seat?.leave();
    [this.#seat, this.#displaced] = [undefined, seat?.gone === "displaced"];
    if (this.#displaced) return;
    // It loads while the participant reads.
    const loaded = preload(game as GameName);
    if (step.kind !== "play") return void loaded.catch(() => undefined);
    this.#draw();
    await loaded;
    this.#seat = await Seat.take(this.shell, this.study, game as GameName, step, () => this.#draw());
  }

  async #reply(prompt: string, value: Reply): Promise<void> {
    if (this.#saving) return;
    this.#saving = true;
    this.#replies++;
    const delayed = (): void => {
      this.#trouble = UNSAVED;
      this.#draw();
    };
    this.#status = await this.study.reply(prompt, value, delayed).catch(() => this.#status);
    [this.#saving, this.#trouble] = [false, undefined];
    this.#draw();
  }

  #panel(): Panel | undefined {
    const step = this.#status?.step;
    if (this.#seat) return this.#seat.panel();
    if (this.#displaced) {
      const buttons = [{ label: "Use this page instead", press: () => (this.#displaced = false) }];
      return { title: "Your link is open somewhere else", text: ["The study goes on there."], buttons };
    }
    if (this.#trouble) return { title: this.#status ? "One moment" : "The study cannot start", text: [this.#trouble] };
    if (!step || step.kind === "play") return { title: "Loading…" };
    if (step.kind !== "ask") {
      const code = step.kind === "done" && this.#status!.participant !== WATCHER;
      const keep = code
        ? [`Your code is ${this.#status!.participant}. Keep it, in case you want your data deleted.`]
        : [];
      return { title: step.kind === "done" ? "Thank you" : "Please wait", text: [step.message, ...keep] };
    }
    const { prompt } = step;
    if (this.#form?.prompt.id !== prompt.id) {
      this.#form = new PromptForm(
        prompt,
        (value) => void this.#reply(prompt.id, value),
        () => this.#draw(),
      );
    }
    return this.#form.panel(this.shell.headset.active);
  }

  #draw(): void {
    const panel = this.#panel();
    if (panel && this.#open) this.#open.update(panel);
    else if (panel) this.#open = this.shell.panels.show(panel, { beneath: true });
    else this.#open = void this.#open?.close();
  }
}

/** Runs the page when its link has `study=KEY`. */
export function takePart(shell: Shell): Promise<void> {
  return new Participant(shell, new StudyClient(location.href, shell.server.link.get("study") ?? "")).run();
}
