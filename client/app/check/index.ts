// The check page, at `?check`.
import type { DeviceCheck } from "../../../schema/device.ts";
import { el } from "../dom.ts";
import { capital } from "../../three/kit/words.ts";
import type { Panel } from "../panels/panels.ts";
import type { Shell } from "../play/shell.ts";
import { Check } from "./check.ts";

function summary(result: DeviceCheck): [string, string][] {
  const { input, profiles = [], steps, frameHz, slowShare, clockOffsetMs, gaps, longestGapMs = 0, throwMps } = result;
  const named = (verdict: string): string =>
    Object.keys(steps)
      .filter((name) => steps[name] === verdict && name !== "frames")
      .join(", ");
  const rows: [string, string | false][] = [
    ["Input", capital([input, ...profiles].join(", "))],
    ["Works", capital(named("passed"))],
    ["Does not work", capital(named("failed"))],
    ["Frames", `${Math.round(frameHz)} a second, ${Math.round(100 * slowShare)}% slow`],
    ["Frame times", result.headset && `${(Math.abs(clockOffsetMs) / 1000).toFixed(2)} s from the page's clock`],
    ["Tracking gaps", gaps !== undefined && (gaps ? `${gaps}, of up to ${Math.round(longestGapMs)} ms` : "None")],
    ["Throw", throwMps !== undefined && `${throwMps.toFixed(1)} m/s`],
  ];
  return rows.filter((row): row is [string, string] => Boolean(row[1]));
}

export function checkPage(shell: Shell): void {
  const open = shell.panels.show({ title: "Loading…" }, { beneath: true });
  let stop = (): void => {};
  const start = (): void => {
    stop();
    const check: Check = new Check(shell, false, () => open.update(check.panel), showResult);
  };

  function showResult(result: DeviceCheck): void {
    const value = JSON.stringify(result);
    const field = el("textarea", { ariaLabel: "The whole result", readOnly: true, rows: 3, value });
    let notice: string | undefined;
    const copy = async (): Promise<void> => {
      field.select();
      notice = await Promise.resolve()
        .then(() => navigator.clipboard.writeText(value))
        .then(
          () => "Copied.",
          () => "This browser did not let the page copy. The result is selected: copy it by hand.",
        );
    };
    const exit = {
      label: "Exit VR to copy it",
      primary: true,
      press: () => void shell.stage.renderer.xr.getSession()?.end(),
    };
    const panel = (): Panel => ({
      title: "The result",
      table: summary(result),
      field,
      notice,
      buttons: [
        shell.headset.active ? exit : { label: "Copy the result", primary: true, press: () => void copy() },
        { label: "Check again", press: start },
        { label: "See the games", quiet: true, press: () => void shell.quit() },
      ],
    });
    stop = shell.events.on("frame", () => open.update(panel()));
  }
  start();
}
