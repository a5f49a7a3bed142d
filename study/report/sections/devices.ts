// What each participant played with, and how well it ran.
import { mean, min, sum } from "simple-statistics";
import { type Content, html } from "../../plot.ts";
import { folded, wordsTable } from "../blocks.ts";
import { checksOf, failedSteps } from "../csv/devices.ts";
import type { Data } from "../data.ts";
import { distinct, grouped } from "../points.ts";
import { num } from "../words.ts";

export function devicesTable(data: Data): Content {
  const checks = checksOf(data);
  const seats = data.trials.flatMap(({ devices = [], participants }) =>
    devices.map((device) => ({ participant: participants[device.seat - 1] ?? "deleted", ...device })),
  );
  const rows = grouped(seats, ({ participant, input }) => [participant, input]).map((own) => {
    const { participant, input } = own[0]!;
    const checked = checks.flatMap((it) =>
      it.participant === participant && it.check.input === input ? it.check : [],
    );
    const rates = own.map(({ frameHz }) => frameHz);
    const device = [input, ...distinct(checked.flatMap(({ profiles = [] }) => profiles))].join(", ");
    const failed = distinct(checked.map(failedSteps)).join(" ");
    return [
      participant,
      device,
      own.length,
      num(mean(rates)),
      num(min(rates)),
      sum(own.map(({ gaps }) => gaps)),
      failed,
    ];
  });
  const head = ["Participant", "Device", "Trials", "Mean Hz", "Slowest trial", "Tracking gaps", "Failed in the check"];
  const note = html`<p class="note">Each check, with its browser, is in <a href="devices.csv">devices.csv</a>.</p>`;
  return rows.length > 0 && folded("Devices and frame rates", [wordsTable(head, rows), note]);
}
