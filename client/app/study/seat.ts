import { CloseCode } from "@colyseus/sdk";
import type { PageGame } from "../../../gamekit/game.ts";
import type { StudyStep } from "../../../schema/study.ts";
import { type StudyClient, ViewUploader } from "../../net/study.ts";
import type { GameView } from "../../net/view.ts";
import { help } from "../controls/help.ts";
import { nameOf } from "../../three/kit/words.ts";
import type { Panel } from "../panels/panels.ts";
import { readyButtons, STARTS_WHEN } from "../play/lobby.ts";
import type { Match } from "../play/match.ts";
import type { Shell } from "../play/shell.ts";
import { Outages } from "./outages.ts";

type PlayStep = Extract<StudyStep, { kind: "play" }>;

/** How long the end of a trial stays in view. */
const LINGER_MS = 2500;

/** The game's own results are not shown, since they may tell of the network. */
function outcomeOf({ result, seat, scores }: GameView & { scores?: number[] }): string {
  if (!scores) return result?.completed ? `Finished in ${result.completionS.toFixed(1)} s.` : "That one is over.";
  const others = scores.filter((_, i) => i !== seat - 1);
  return `You scored ${scores[seat - 1]}${others.length > 0 ? `, against ${others.join(" and ")}` : ""}.`;
}

/** A participant's stay in one trial's room. */
export class Seat {
  /** Why the room has gone, if it has. `displaced`: the same link was opened in another page. */
  gone: "displaced" | "lost" | undefined;
  #endedMs: number | undefined;
  readonly #stops: (() => void)[] = [];

  static async take(
    shell: Shell,
    study: StudyClient,
    game: PageGame,
    step: PlayStep,
    changed: () => void,
  ): Promise<Seat> {
    const room = await shell.server.join(step.roomId, { key: study.key });
    const outages = new Outages(step);
    try {
      const match = await shell.play(room, { managed: true, game, planned: outages.planned });
      return new Seat(shell, match, study, step, outages, changed);
    } catch (error) {
      void room.leave();
      throw error;
    }
  }

  private constructor(
    readonly shell: Shell,
    readonly match: Match,
    study: StudyClient,
    public step: PlayStep,
    readonly outages: Outages,
    readonly changed: () => void,
  ) {
    const { session } = match.client;
    session.room.onLeave((code) => (this.gone = code === CloseCode.CONSENTED ? "displaced" : "lost"));
    let { phase } = match.view;
    match.events.on("view", (view) => {
      outages.see(session);
      if (view.phase === "results") this.#endedMs ??= performance.now();
      if (phase !== (phase = view.phase)) changed();
    });
    if (step.seat === 0) return;
    const uploader = new ViewUploader(study, step.upload);
    const blur = (): void => uploader.blur();
    const listening = new AbortController();
    // A headset's page has no focus of its own while the headset shows it.
    addEventListener("blur", () => shell.headset.active || blur(), listening);
    document.addEventListener("visibilitychange", () => shell.headset.visible || blur(), listening);
    this.#stops = [
      () => listening.abort(),
      shell.headset.events.on("interrupted", blur),
      match.events.on("view", (view) => uploader.add(view, shell.device)),
      session.events.on("refused", ({ act }) => act !== undefined && uploader.refused(act)),
    ];
  }

  /** Takes the server's latest word on this trial. */
  follow(step: PlayStep): void {
    this.step = step;
    this.outages.hear(step);
  }

  /** The trial has only just ended. */
  get lingering(): boolean {
    return performance.now() < (this.#endedMs ?? -Infinity) + LINGER_MS;
  }

  /** Nothing is shown over a running trial. */
  panel(): Panel | undefined {
    const { match, step } = this;
    const { view } = match;
    if (view.phase === "results" && step.seat > 0) return { title: outcomeOf(view), aside: true };
    if (view.phase !== "lobby") return undefined;
    const empty = match.client.state.seats - view.players.length;
    if (step.seat === 0) return { title: "Watching", text: ["The trial has not started."], aside: true };
    const start = step.held ? "The experimenter will start it." : STARTS_WHEN;
    return {
      title: `You are ${nameOf(view, step.seat)}`,
      text: [empty > 0 ? `Waiting for ${empty} more to come.` : start],
      table: help(match.scene.controls(view), this.shell),
      buttons: readyButtons(this.shell, match, "I am ready", this.changed),
      aside: true,
    };
  }

  leave(): void {
    for (const stop of this.#stops) stop();
    this.shell.stop();
    this.match.client.session.room.reconnection.enabled = false;
    void this.match.client.leave();
  }
}
