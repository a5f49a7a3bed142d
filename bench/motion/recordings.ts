// The motion that the benchmark replays: recordings of people, and a made-up sudden stop.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "csv-parse/sync";
import { blendPoses, IDENTITY, type Pose } from "../../schema/pose.ts";
import { clamp, distance, length, vec } from "../../schema/vector.ts";

export type Figure = Record<"head" | "left" | "right", Pose>;

export interface Recording {
  name: string;
  durationMs: number;
  at(timeMs: number): Figure;
}

const FOLDER = process.env.LAGROOM_MOTION ?? fileURLToPath(new URL("../../../shared/data/motion", import.meta.url));
const HANDOVER = "kth-handover";
const HANDOVER_HZ = 120;

const rowsOf = (...path: string[]): number[][] =>
  parse(readFileSync(join(FOLDER, ...path)), { from_line: 2, skip_empty_lines: true }).map((row) => row.map(Number));

function poseOf([px = 0, py = 0, pz = 0, x = 0, y = 0, z = 0, w = 1]: number[]): Pose {
  const size = Math.hypot(length(vec(x, y, z)), w);
  return { position: vec(px, py, pz), rotation: { x: x / size, y: y / size, z: z / size, w: w / size } };
}

function interpolated(name: string, timesMs: number[], figures: Figure[]): Recording {
  const at = (sinceMs: number): Figure => {
    const timeMs = timesMs[0]! + sinceMs;
    const after = timesMs.findIndex((rowMs) => rowMs > timeMs);
    if (after < 0) return figures.at(-1)!;
    const [a, b] = [figures[after - 1]!, figures[after]!];
    const k = (timeMs - timesMs[after - 1]!) / (timesMs[after]! - timesMs[after - 1]!);
    const part = (name: keyof Figure): Pose => blendPoses(a[name], b[name], k);
    return { head: part("head"), left: part("left"), right: part("right") };
  };
  return { name, durationMs: timesMs.at(-1)! - timesMs[0]!, at };
}

/** A row is a time in ms, and then the position and quaternion of the head, the left hand and the right hand. */
function readTable(file: string): Recording {
  const rows = rowsOf(file);
  return interpolated(
    basename(file, ".csv"),
    rows.map((row) => row[0]!),
    rows.map((row) => ({ head: poseOf(row.slice(1)), left: poseOf(row.slice(8)), right: poseOf(row.slice(15)) })),
  );
}

/** Khanna, Björkman and Smith 2023 give a file for each part of each person, with z up and no times. */
function readHandover(person: string): Recording {
  const [heads = [], lefts = [], rights = []] = ["head", "LHand", "RHand"].map((part) =>
    rowsOf(HANDOVER, `${person}_${part}_pose_saved.csv`).map(([px, py, pz, w, x, y, z]) =>
      poseOf([px!, pz!, -py!, x!, z!, -y!, w!]),
    ),
  );
  return interpolated(
    `kth-${person}`,
    heads.map((_, i) => (1000 * i) / HANDOVER_HZ),
    heads.map((head, i) => ({ head, left: lefts[i]!, right: rights[i]! })),
  );
}

/** The speed of the baton that those two hand over, in metres a second, over each tenth of a second. */
export function readBatonSpeeds(): number[] {
  const points = rowsOf(HANDOVER, "baton_pose_saved.csv").map(([x, y, z]) => vec(x!, y!, z!));
  return points.slice(HANDOVER_HZ / 10).map((point, i) => 10 * distance(point, points[i]!));
}

/** Every recording in the folder that `LAGROOM_MOTION` names. */
export function readRecordings(): Recording[] {
  return readdirSync(FOLDER).flatMap((file) => {
    if (file === HANDOVER) return ["giver", "taker"].map(readHandover);
    return file.endsWith(".csv") ? [readTable(file)] : [];
  });
}

export const STOP = { speedMps: 2, atM: 0.6 };

/** The right hand speeds up evenly along x, and stops dead as if it had hit a wall. */
export const suddenStop: Recording = {
  name: "stop",
  durationMs: 2111,
  at(timeMs) {
    const swingMs = (2000 * STOP.atM) / STOP.speedMps;
    const x = STOP.atM * clamp((timeMs - 300) / swingMs, 0, 1) ** 2;
    const pose = (x: number, y: number): Pose => ({ position: vec(x, y, 0), rotation: IDENTITY });
    return { head: pose(0, 1.6), left: pose(-0.3, 1), right: pose(x, 1.2) };
  },
};
