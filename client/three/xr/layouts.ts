// Made by `npx tsx scripts/input-profiles.ts` from @webxr-input-profiles/registry, which is copyright its contributors,
// under the W3C Software and Document License: https://www.w3.org/Consortium/Legal/copyright-software
import type { Layout } from "./layout.ts";

/** A row without `right` has one layout for both hands. */
export const LAYOUTS: { ids: string[]; left: Layout; right?: Layout }[] = [
  {
    ids: [
      "generic-button",
      "generic-fixed-hand",
      "generic-hand-select-grasp",
      "generic-hand-select",
      "generic-hand",
      "generic-trigger",
    ],
    left: { trigger: 0, menu: [], menuName: "" },
  },
  {
    ids: ["generic-touchpad", "generic-touchscreen"],
    left: { trigger: 2, axes: [0, 1], pad: 2, menu: [], menuName: "Click the touchpad's centre" },
  },
  {
    ids: ["generic-trigger-squeeze-thumbstick"],
    left: { trigger: 0, squeeze: 1, axes: [2, 3], menu: [3], menuName: "Click the thumbstick" },
  },
  {
    ids: [
      "generic-trigger-squeeze-touchpad-thumbstick",
      "microsoft-mixed-reality",
      "windows-mixed-reality",
      "samsung-odyssey",
    ],
    left: { trigger: 0, squeeze: 1, axes: [2, 3], menu: [2], menuName: "Click the touchpad" },
  },
  {
    ids: ["generic-trigger-squeeze-touchpad", "htc-vive-focus-plus", "htc-vive", "magicleap-one", "magicleap-two"],
    left: { trigger: 0, squeeze: 1, axes: [0, 1], pad: 2, menu: [], menuName: "Click the touchpad's centre" },
  },
  { ids: ["generic-trigger-squeeze", "logitech-mx-ink"], left: { trigger: 0, squeeze: 1, menu: [], menuName: "" } },
  {
    ids: ["generic-trigger-thumbstick"],
    left: { trigger: 0, axes: [2, 3], menu: [3], menuName: "Click the thumbstick" },
  },
  {
    ids: ["generic-trigger-touchpad-thumbstick"],
    left: { trigger: 0, axes: [2, 3], menu: [2], menuName: "Click the touchpad" },
  },
  {
    ids: ["generic-trigger-touchpad", "oculus-go", "pico-g2"],
    left: { trigger: 0, axes: [0, 1], pad: 2, menu: [], menuName: "Click the touchpad's centre" },
  },
  {
    ids: ["google-daydream"],
    left: { trigger: 0, axes: [0, 1], pad: 0, menu: [], menuName: "Click the touchpad's centre" },
  },
  {
    ids: [
      "hp-mixed-reality",
      "htc-vive-cosmos",
      "htc-vive-focus-3",
      "oculus-touch-v2",
      "oculus-touch",
      "pico-4",
      "pico-4u",
      "pico-neo2",
      "pico-neo3",
      "yvr-touch-v2",
      "yvr-touch",
    ],
    left: { trigger: 0, squeeze: 1, axes: [2, 3], menu: [5], menuName: "B or Y" },
  },
  {
    ids: ["htc-vive-focus", "samsung-gearvr"],
    left: { trigger: 0, axes: [0, 1], pad: 2, menu: [4], menuName: "Menu button" },
  },
  {
    ids: ["meta-fixed-hand", "oculus-hand"],
    left: { trigger: 0, menu: [4], menuName: "Menu button" },
    right: { trigger: 0, menu: [], menuName: "" },
  },
  {
    ids: [
      "meta-quest-touch-plus-v2",
      "meta-quest-touch-plus",
      "meta-quest-touch-pro",
      "oculus-touch-v3",
      "samsung-galaxyxr",
    ],
    left: { trigger: 0, squeeze: 1, axes: [2, 3], menu: [5, 7], menuName: "B or Y" },
    right: { trigger: 0, squeeze: 1, axes: [2, 3], menu: [5], menuName: "B or Y" },
  },
  { ids: ["valve-index"], left: { trigger: 0, squeeze: 1, axes: [2, 3], menu: [4], menuName: "A" } },
];
