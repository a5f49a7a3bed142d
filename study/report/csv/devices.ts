// What participants played with: a row for each check of a device, and the columns that a seat has in each trial.
import type { DeviceCheck } from "../../../schema/device.ts";
import { entriesOf } from "../../store/read.ts";
import type { SeatDevice } from "../../store/types.ts";
import type { Data } from "../data.ts";
import { type Column, type Sheet, sheet } from "./columns.ts";

const SHARED: [keyof DeviceCheck & keyof SeatDevice, string][] = [
  ["input", "mouse, touch, controllers, hands or pinch. Empty for bots"],
  ["frameHz", "Frames drawn in a second, on average"],
  ["slowShare", "The share of frames that took half as long again as the usual one"],
  ["longestFrameMs", "The longest time from one frame to the next"],
  ["gaps", "How often a hand's tracking went out"],
];

export const SEAT_DEVICE: [Exclude<keyof SeatDevice, "seat">, string][] = [
  ...SHARED,
  ["gapMs", "The total length of those gaps"],
  ["forceDevice", "The force-feedback device that was on, if any"],
  ["fullForceShare", "The share of frames in which that device gave its force at full strength"],
  ["meanForceStrength", "The mean share of the force that the device's safety limits let through"],
];

const CHECKED: [Exclude<keyof DeviceCheck, "steps" | "profiles">, string][] = [
  ["browser", "The browser's user agent"],
  ["headset", "It was checked in VR"],
  ...SHARED,
  ["longestGapMs", "The longest of those gaps"],
  ["nominalHz", "The frame rate that the headset said it ran at"],
  ["clockOffsetMs", "How far the frames' own times were behind the page's clock"],
  ["clockDriftMs", "How much that changed during the check"],
  ["resets", "How often the headset moved its origin"],
  ["throwMps", "The speed of a throw, by the hand's poses"],
  ["deviceThrowMps", "The same by the device's own velocity, if it gave one"],
];

interface Checked {
  group: string;
  participant: string;
  check: DeviceCheck;
  at: string;
}

export const checksOf = ({ study }: Data): Checked[] =>
  study.groups.flatMap(({ id, entries }) => entriesOf(entries, "device").map((entry) => ({ group: id, ...entry })));

export const failedSteps = ({ steps }: DeviceCheck): string =>
  Object.keys(steps)
    .filter((name) => steps[name] === "failed")
    .join(" ");

export function devicesSheet(data: Data): Sheet {
  return sheet(checksOf(data), [
    ["group", "The group of participants", ({ group }) => group],
    ["participant", "The participant's pseudonym", ({ participant }) => participant],
    [
      "profiles",
      "The hands' devices, by their ids in the WebXR input profiles registry",
      ({ check }) => check.profiles?.join(" "),
    ],
    ...CHECKED.map(([key, meaning]): Column<Checked> => [key, meaning, ({ check }) => check[key]]),
    ["failed", "The steps of the check that did not work, with spaces between", ({ check }) => failedSteps(check)],
    ["checkedAt", "When, in UTC", ({ at }) => at],
  ]);
}
