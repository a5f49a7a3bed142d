import { LagroomError } from "../../../core/error.ts";
import { ProtocolError } from "../../../schema/protocol.ts";
import { pickGame } from "../../../gamekit/game.ts";
import { type StudyStatus } from "../../../schema/study.ts";
import { StudyClient } from "../../net/study.ts";
import { browserName, Check } from "../check/check.ts";
import { showTrustGuide, socketRefused } from "../landing/trust.ts";
import type { OpenPanel, Panel } from "../panels/panels.ts";
import { preload, type Shell } from "../play/shell.ts";
import { farewellPanel, withdrawalPanel } from "./data.ts";
import { forgetDraft, PromptForm } from "./prompt.ts";
import { Seat } from "./seat.ts";

const POLL_MS = 500;
/** How long a page that follows a press stays locked. It is the longest usual gap within a double click. */
const SETTLE_MS = 500;
const AWAY = "The server does not answer. What you have done so far is saved, and this page keeps trying.";
const UNSAVED = "Your answer is not saved yet. Keep this page open: it keeps trying.";

/** A participant's page. It shows whatever step the server says, so a reload or a restart loses nothing. */
class Participant {
  #status: StudyStatus | undefined;
  #form: PromptForm | undefined;
  #seat: Seat | undefined;
  #check: Check | undefined;
  /** Whether each check that this page has made was of a headset. */
  readonly #checked = new Set<boolean>();
  #open: OpenPanel | undefined;
  #trouble: string | undefined;
  /** Counts replies, since a status that was asked for before one is out of date. */
  #replies = 0;
  #saving = false;
  #settling: ReturnType<typeof setTimeout> | undefined;
  /** The participant is being asked whether to withdraw. */
  #leaving = false;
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
        if (status.data === "deleted") forgetDraft();
        [this.#status, this.#trouble] = [status, undefined];
        await this.#follow(status);
      } catch (error) {
        if (socketRefused(this.shell.server, error)) return showTrustGuide(this.shell.server);
        if (error instanceof ProtocolError) {
          this.#trouble = error.message;
          return this.#draw();
        }
        if (!this.#status && error instanceof LagroomError) this.#trouble = error.message;
        else if (this.#status?.step.kind !== "done") this.#trouble = AWAY;
      }
      this.#draw();
    }
  }

  async #follow(status: StudyStatus): Promise<void> {
    const { step, game } = status;
    const seat = this.#seat;
    // Whoever puts a headset on while they wait in the room leaves it for the check.
    const waiting = !seat || (!seat.gone && seat.match.view.phase === "lobby" && !seat.match.isReady);
    if (step.kind === "play" && step.seat > 0 && waiting && !this.#isChecked(status)) return this.#runCheck();
    this.#check = void this.#check?.dispose();
    if (seat && !seat.gone && step.kind === "play" && step.roomId === seat.step.roomId) return seat.follow(step);
    if (seat?.lingering) return;
    seat?.leave();
    [this.#seat, this.#displaced] = [undefined, seat?.gone === "displaced"];
    if (this.#displaced) return;
    // It loads while the participant reads.
    const definition = pickGame(this.shell.server.games, game);
    const loaded = preload(definition);
    if (step.kind !== "play") return void loaded.catch(() => undefined);
    this.#draw();
    await loaded;
    this.#seat = await Seat.take(this.shell, this.study, definition, step, () => this.#draw());
  }

  #isChecked({ checked }: StudyStatus): boolean {
    const { active } = this.shell.headset;
    return this.#checked.has(active) || checked.some((it) => it.headset === active && it.browser === browserName());
  }

  #runCheck(): void {
    this.#seat = void this.#seat?.leave();
    this.#check ??= new Check(
      this.shell,
      true,
      () => this.#draw(),
      (result) => {
        this.#check = undefined;
        this.#checked.add(result.headset);
        void this.#send((onDelay) => this.study.checked(result, onDelay));
      },
    );
  }

  async #send(request: (onDelay: () => void) => Promise<StudyStatus>): Promise<void> {
    this.#saving = true;
    this.#replies++;
    this.#draw();
    try {
      this.#status = await request(() => {
        this.#trouble = UNSAVED;
        this.#draw();
      });
      forgetDraft();
      this.#trouble = undefined;
    } catch {
      this.#trouble = AWAY;
    }
    this.#saving = false;
    this.#turn();
  }

  /** Shows the page that follows a press. It is locked at first, or a double click would answer it unseen. */
  #turn({ leaving = false } = {}): void {
    this.#leaving = leaving;
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      this.#settling = undefined;
      this.#draw();
    }, SETTLE_MS);
    this.#draw();
  }

  #panel(): Panel | undefined {
    const status = this.#status;
    if (this.#displaced) {
      const buttons = [{ label: "Use this page instead", press: () => (this.#displaced = false) }];
      return { title: "Your link is open somewhere else", text: ["The study goes on there."], buttons };
    }
    if (!status)
      return this.#trouble ? { title: "The study cannot start", text: [this.#trouble] } : { title: "Loading…" };
    const panel = this.#seat ? this.#seat.panel() : (this.#check?.panel ?? this.#stepPanel(status));
    if (!panel) return undefined;
    // Trouble is told on the page that is open, so that whoever is typing can go on.
    const state = { notice: this.#trouble, locked: panel.locked || this.#saving || this.#settling !== undefined };
    if (status.data !== "held" || this.#seat?.lingering) return { ...panel, ...state };
    if (this.#leaving) {
      const withdraw = (): void => void this.#send((onDelay) => this.study.withdraw(onDelay));
      return { ...withdrawalPanel(withdraw, () => this.#turn()), ...state };
    }
    const leave = { label: "Withdraw", quiet: true, press: () => this.#turn({ leaving: true }) };
    return { ...panel, ...state, buttons: [...(panel.buttons ?? []), leave] };
  }

  #stepPanel(status: StudyStatus): Panel {
    const { step, participant } = status;
    if (step.kind === "play") return { title: "Loading…" };
    if (step.kind !== "ask")
      return step.kind === "done"
        ? farewellPanel(status, step.message)
        : { title: "Please wait", text: [step.message] };
    const { prompt } = step;
    if (this.#form?.prompt.id !== prompt.id) {
      this.#form = new PromptForm(
        participant,
        prompt,
        (value) => void this.#send((onDelay) => this.study.reply(prompt.id, value, onDelay)),
        () => this.#draw(),
      );
    }
    this.#form.sending = this.#saving;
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
