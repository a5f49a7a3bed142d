import {
  BufferAttribute,
  type BufferGeometry,
  DirectionalLight,
  Group,
  HemisphereLight,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  RepeatWrapping,
  type Texture,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Pose } from "../../../schema/pose.ts";
import { smoothstep } from "../../../schema/vector.ts";
import { furniture } from "./furniture.ts";
import { FONT, PALETTE, seatColour, seatMark } from "./palette.ts";
import { painted, place } from "./place.ts";
import { Shapes } from "./shapes.ts";

export interface RoomOptions {
  /** Along x and z, about the origin. Defaults: 8, 8 and 3.2. */
  widthM?: number;
  depthM?: number;
  heightM?: number;
  /** CSS colours. `band` is the lower part of the walls. */
  floor?: string;
  wall?: string;
  band?: string;
  /** Lines the walls with a laboratory's furniture. Default true. */
  furnished?: boolean;
}

const TILE_M = 0.7;
const PANEL_M = 1.2;
const LAMP_GAP_M = 2.6;

function lights(): Group {
  const key = new DirectionalLight(0xfff6ea, 1.25);
  const fill = new DirectionalLight(0xdcecff, 0.7);
  key.position.set(3, 5, 4);
  fill.position.set(-4, 1, -3);
  return new Group().add(new HemisphereLight(0xffffff, 0xa9bcc6, 2.05), key, fill);
}

/** A plane whose light is baked in: it fades towards the edges, where it meets its neighbours. */
function surface(widthM: number, heightM: number, light: number): BufferGeometry {
  const plane = new PlaneGeometry(widthM, heightM, 24, 24);
  const position = plane.getAttribute("position");
  const colours = new BufferAttribute(new Float32Array(position.count * 3), 3);
  const fade = (gapM: number): number => 0.62 + 0.2 * smoothstep(gapM / 0.5) + 0.18 * smoothstep(gapM / 2.2);
  for (let i = 0; i < position.count; i++) {
    const k = light * fade(widthM / 2 - Math.abs(position.getX(i))) * fade(heightM / 2 - Math.abs(position.getY(i)));
    colours.setXYZ(i, k * k ** 0.1, k, k ** 0.95);
  }
  return plane.setAttribute("color", colours);
}

function covered(geometry: BufferGeometry, map: Texture, across: number, along: number): Mesh {
  map.wrapS = map.wrapT = RepeatWrapping;
  map.repeat.set(across, along);
  return new Mesh(geometry, new MeshBasicMaterial({ map, vertexColors: true }));
}

function tile(colour: string): Texture {
  return painted(128, 128, (pen) => {
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 128, 128);
    pen.strokeStyle = "#00000024";
    pen.lineWidth = 2;
    pen.strokeRect(0, 0, 128, 128);
  });
}

/** A lit room, in at most six draw calls. From outside, its near walls and its ceiling are not drawn. */
export function roomShell(options: RoomOptions = {}): Group {
  const { widthM = 8, depthM = 8, heightM = 3.2, floor = "#8fa9b0", wall = "#e6eff0", band = "#6fb5b0" } = options;
  const walls = [0, 1, 2, 3].map((side) => {
    const [acrossM, awayM] = side % 2 ? [depthM, widthM] : [widthM, depthM];
    const plane = surface(acrossM, heightM, side % 2 ? 0.95 : 1.08).translate(0, heightM / 2, -awayM / 2);
    return plane.rotateY((side * Math.PI) / 2);
  });
  const panel = painted(128, 512, (pen) => {
    const stripe = (colour: string, topM: number, fromM = 0): void => {
      pen.fillStyle = colour;
      pen.fillRect(0, 512 * (1 - topM / heightM), 128, (512 * (topM - fromM)) / heightM);
    };
    stripe(wall, heightM);
    stripe(band, 1.1);
    pen.fillStyle = "#0000001c";
    pen.fillRect(0, 0, 1.5, 512);
    stripe(PALETTE.paper, 1.16, 1.1);
    stripe("#00000030", 1.1, 1.085);
    stripe(PALETTE.slate, 0.11);
  });
  const lamps = new Shapes();
  const spread = (lengthM: number): number[] => {
    const count = Math.max(1, Math.round(lengthM / LAMP_GAP_M));
    return Array.from({ length: count }, (_, i) => ((i + 0.5) / count - 0.5) * lengthM);
  };
  const down = { turn: [Math.PI / 2, 0, 0] } as const;
  for (const x of spread(widthM)) {
    for (const z of spread(depthM)) {
      lamps.add(new PlaneGeometry(1.3, 0.7), [x, heightM - 0.01, z], PALETTE.steel, down);
      lamps.add(new PlaneGeometry(1.2, 0.6), [x, heightM - 0.02, z], "#ffffff", down);
    }
  }
  const ceiling = surface(widthM, depthM, 0.85).rotateX(Math.PI / 2);
  return new Group().add(
    covered(surface(widthM, depthM, 1).rotateX(-Math.PI / 2), tile(floor), widthM / TILE_M, depthM / TILE_M),
    covered(mergeGeometries(walls), panel, Math.round(widthM / PANEL_M), 1),
    covered(ceiling.translate(0, heightM, 0), tile(wall), widthM / PANEL_M, depthM / PANEL_M),
    lamps.mesh("glow"),
    lights(),
    ...(options.furnished === false ? [] : [furniture(widthM, depthM)]),
  );
}

function decal(geometry: BufferGeometry, map: Texture): Mesh<BufferGeometry, MeshBasicMaterial> {
  const offset = { polygonOffset: true, polygonOffsetFactor: -2, polygonOffsetUnits: -2 };
  const mesh = new Mesh(geometry, new MeshBasicMaterial({ map, transparent: true, depthWrite: false, ...offset }));
  mesh.renderOrder = -1;
  return mesh;
}

const flatSquare = (radiusM: number): BufferGeometry =>
  new PlaneGeometry(2 * radiusM, 2 * radiusM).rotateX(-Math.PI / 2).translate(0, 0.002, 0);

/** A soft shadow, to put on the surface under something. With `spots` it is many, in one draw call. */
export function blobShadow(
  radiusM: number,
  spots: readonly { x: number; z: number; stretch?: [x: number, z: number] }[] = [{ x: 0, z: 0 }],
): Mesh<BufferGeometry, MeshBasicMaterial> {
  const map = painted(64, 64, (pen) => {
    const fade = pen.createRadialGradient(32, 32, 0, 32, 32, 32);
    for (let k = 0; k <= 1; k += 0.125) fade.addColorStop(k, `rgba(8,18,28,${0.42 * smoothstep(1.4 * (1 - k))})`);
    pen.fillStyle = fade;
    pen.fillRect(0, 0, 64, 64);
  });
  const squares = spots.map(({ x, z, stretch = [1, 1] }) =>
    flatSquare(radiusM).scale(stretch[0], 1, stretch[1]).translate(x, 0, z),
  );
  return decal(mergeGeometries(squares), map);
}

/** A circle on the floor in a seat's colour, with its mark. */
export function seatCircle(seat: number, stand: Pose, radiusM: number): Mesh {
  const map = painted(256, 256, (pen) => {
    pen.arc(128, 128, 120, 0, 2 * Math.PI);
    Object.assign(pen, { fillStyle: `${seatColour(seat)}38`, strokeStyle: seatColour(seat), lineWidth: 11 });
    pen.fill();
    pen.stroke();
    Object.assign(pen, { fillStyle: seatColour(seat), font: `90px ${FONT}`, textAlign: "center" });
    pen.fillText(seatMark(seat), 128, 160);
  });
  const mesh = decal(flatSquare(radiusM), map);
  place(mesh, stand);
  return mesh;
}
