import { help } from "../controls/help.ts";
import type { OpenPanel, Panel, PanelButton, PanelChoice } from "../panels/panels.ts";
import { prefer, type Preferences, preferences } from "../preferences.ts";
import { liveChoices } from "./choices.ts";
import type { Host } from "./host.ts";
import type { Match } from "./match.ts";

/** The player's own settings, and the controls. */
export class Menu {
  #open: OpenPanel | undefined;

  constructor(readonly host: Host & { match?: Match }) {}

  toggle(): void {
    this.#open?.close();
    this.#open = this.#open ? undefined : this.host.panels.show(this.#panel());
  }

  refresh(): void {
    this.#open?.update(this.#panel());
  }

  #panel(): Panel {
    const { match, headset, stage } = this.host;
    const setting = <Key extends keyof Preferences>(
      label: string,
      key: Key,
      values: Record<string, Preferences[Key]>,
    ): PanelChoice => ({
      label,
      options: Object.keys(values),
      chosen: Object.values(values).indexOf(preferences[key]),
      choose: (i) => {
        prefer({ [key]: Object.values(values)[i] });
        if (key === "seated") headset.recentre();
        this.refresh();
      },
    });
    const choices = [
      setting("Main hand", "hand", { Left: "left", Right: "right" }),
      setting("Sound", "muted", { On: false, Off: true }),
    ];
    const buttons: PanelButton[] = [{ label: "Close", primary: true, key: "Escape", press: () => this.toggle() }];
    const recentre = (): void => {
      (match?.pilot ?? headset).recentre();
      this.toggle();
    };
    if (match?.pilot || headset.active) buttons.push({ label: "Back to my place", press: recentre });
    if (headset.active) {
      choices.unshift(
        ...(match ? liveChoices(match) : []),
        setting("Posture", "seated", { Standing: false, Seated: true }),
      );
      if (match?.pilot?.controls.mode === "hands")
        choices.push(setting("Fetch from afar", "reachAid", { On: true, Off: false }));
      const { force } = this.host;
      if (match?.pilot?.takesHandle) buttons.push({ label: force.label, press: () => force.toggle() });
      buttons.push({ label: "Exit VR", press: () => void stage.renderer.xr.getSession()?.end() });
    }
    if (match && !match.options.managed) buttons.push({ label: "Leave", press: () => void this.host.quit() });
    if (headset.active) return { title: "Menu", text: match?.condition?.text, choices, buttons };
    const table = match?.pilot && help(match.pilot.controls, this.host);
    return { title: "Menu", text: match?.definition.instructions, table, choices, buttons };
  }
}
