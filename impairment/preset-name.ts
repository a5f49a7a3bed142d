type To300 = 0 | 50 | 100 | 150 | 200 | 250 | 300;
type To500 = To300 | 350 | 400 | 450 | 500;
type LossPercent = 0 | 10 | 20 | 30;

/** Every key of `presets`. */
export type PresetName =
  | "clean"
  | "fibre"
  | "cable"
  | "dsl"
  | "wifi-home"
  | "wifi-congested"
  | "2g"
  | "3g"
  | "lte"
  | "5g"
  | "satellite"
  | `fire-${1 | 2 | 3 | 4 | 5}`
  | `fire-${0 | 500 | 1000}-${"none" | "mild" | "heavy"}`
  | `ring-${LossPercent}`
  | `ring-${LossPercent}-${To300 | 400}`
  | `cubes-${0 | 20 | 40 | 50 | 60}-${0 | 10 | 20 | 30 | 40 | 50 | 60 | 70 | 80 | 90 | 100}`
  | `balloon-${To500}`
  | `balloon-${To500}-${0 | 100 | 300 | 500}`
  | `race-${To500}`;
