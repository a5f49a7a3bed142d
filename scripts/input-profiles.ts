// Reads what the controls need from the WebXR input profiles registry. Run it to write client/three/xr/layouts.ts anew.
import { readFileSync, writeFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import type { Layout } from "../client/three/xr/layout.ts";

interface Registered {
  selectComponentId: string;
  components: Record<string, { type: string }>;
  gamepad?: { buttons: (string | null)[]; axes?: ({ componentId: string; axis: string } | null)[] };
}

type Row = { ids: string[]; left: Layout; right?: Layout };

const LIST = new URL(import.meta.resolve("@webxr-input-profiles/registry"));
const read = <T>(url: URL): T => JSON.parse(readFileSync(url, "utf8")) as T;

function layoutFrom({ selectComponentId, components, gamepad }: Registered): Layout {
  const { buttons = [], axes = [] } = gamepad ?? {};
  const ofType = (type: string): string | undefined =>
    Object.keys(components).find((id) => components[id]!.type === type);
  const indexes = (...ids: (string | undefined)[]): number[] =>
    ids.map((id) => buttons.indexOf(id ?? "")).filter((index) => index >= 0);
  const [stick, pad] = [ofType("thumbstick"), ofType("touchpad")];
  const [x = -1, y = -1] = ["x-axis", "y-axis"].map((name) =>
    axes.findIndex((axis) => axis && axis.componentId === (stick ?? pad) && axis.axis === name),
  );
  // The system keeps many controllers' menu buttons for itself, so the best of the others stands in.
  const ways: [string, number[]][] = [
    ["B or Y", indexes("b-button", "y-button")],
    ["A", indexes("a-button", "x-button")],
    ["Menu button", indexes("menu")],
    ["Click the touchpad", stick ? indexes(pad) : []],
    ["Click the thumbstick", indexes(stick)],
  ];
  const [menuName, menu] = ways.find(([, found]) => found.length > 0) ?? [pad ? "Click the touchpad's centre" : "", []];
  return {
    trigger: indexes(selectComponentId)[0] ?? 0,
    squeeze: indexes(ofType("squeeze"))[0],
    axes: x >= 0 && y >= 0 ? [x, y] : undefined,
    pad: stick ? undefined : indexes(pad)[0],
    menu: [...new Set([...menu, ...indexes("menu")])],
    menuName,
  };
}

/** Profiles with the same layouts share a row. */
export function registeredLayouts(): Row[] {
  const rows = new Map<string, Row>();
  for (const [id, { path }] of Object.entries(read<Record<string, { path: string }>>(LIST))) {
    const layouts = Object.entries(
      read<{ layouts: Record<string, Registered> }>(new URL(`profiles/${path}`, LIST)).layouts,
    );
    const [left, right] = ["left", "right"].map((hand) =>
      JSON.stringify(layoutFrom((layouts.find(([hands]) => hands.includes(hand)) ?? layouts[0]!)[1])),
    );
    const key = `{"ids":[],"left":${left}${right === left ? "" : `,"right":${right}`}}`;
    if (!rows.has(key)) rows.set(key, JSON.parse(key) as Row);
    rows.get(key)!.ids.push(id);
  }
  return [...rows.values()];
}

if (process.argv[1] === import.meta.filename) {
  const filepath = `${import.meta.dirname}/../client/three/xr/layouts.ts`;
  const source = `// Made by \`npx tsx scripts/input-profiles.ts\` from @webxr-input-profiles/registry, which is copyright its contributors,
// under the W3C Software and Document License: https://www.w3.org/Consortium/Legal/copyright-software
import type { Layout } from "./layout.ts";

/** A row without \`right\` has one layout for both hands. */
export const LAYOUTS: { ids: string[]; left: Layout; right?: Layout }[] = ${JSON.stringify(registeredLayouts())};`;
  writeFileSync(filepath, await format(source, { ...(await resolveConfig(filepath)), filepath }));
}
