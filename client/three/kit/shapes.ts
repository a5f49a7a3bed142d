import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  CapsuleGeometry,
  Color,
  type ColorRepresentation,
  CylinderGeometry,
  Euler,
  type Material,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshPhongMaterial,
  Quaternion,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { smoothstep } from "../../../schema/vector.ts";

export type Triple = readonly [x: number, y: number, z: number];
/** `glow` ignores the lights. */
type Finish = "matte" | "gloss" | "glow";

export interface PartOptions {
  /** Euler angles in radians. */
  turn?: Triple;
  /** A box's corner radius. */
  roundM?: number;
}

/** A material in one of the three finishes. Without a colour it takes the vertices' colours. */
export function finish(kind: Finish, color?: ColorRepresentation): Material & { color: Color } {
  const tint = color === undefined ? { vertexColors: true } : { color };
  if (kind === "glow") return new MeshBasicMaterial(tint);
  return kind === "matte"
    ? new MeshLambertMaterial(tint)
    : new MeshPhongMaterial({ ...tint, shininess: 60, specular: 0x555555 });
}

const UP = new Vector3(0, 1, 0);
const sidesFor = (radiusM: number): number => (radiusM < 0.03 ? 10 : radiusM < 0.25 ? 20 : 32);

/** Coloured parts that become one mesh, and so one draw call. Each is placed by its centre. */
export class Shapes {
  readonly #parts: BufferGeometry[] = [];
  readonly #frame = new Matrix4();

  /** The parts that follow are relative to this place, turned about y. */
  at(origin: Triple, yaw = 0): this {
    this.#frame.makeRotationY(yaw).setPosition(...origin);
    return this;
  }

  /** The parts that follow have one of a room's four walls at z = 0, and the room towards +z. */
  atWall(side: number, awayM: number): this {
    const yaw = (side * Math.PI) / 2;
    return this.at([-awayM * Math.sin(yaw), 0, -awayM * Math.cos(yaw)], yaw);
  }

  box(size: Triple, at: Triple, colour: ColorRepresentation, options: PartOptions = {}): this {
    const { roundM } = options;
    return this.add(
      roundM ? new RoundedBoxGeometry(...size, 2, roundM) : new BoxGeometry(...size),
      at,
      colour,
      options,
    );
  }

  /** Along y. */
  cylinder(
    [topM, bottomM, heightM]: readonly [topRadiusM: number, bottomRadiusM: number, heightM: number],
    at: Triple,
    colour: ColorRepresentation,
    options?: PartOptions,
  ): this {
    return this.add(
      new CylinderGeometry(topM, bottomM, heightM, sidesFor(Math.max(topM, bottomM))),
      at,
      colour,
      options,
    );
  }

  sphere(radiusM: number | Triple, at: Triple, colour: ColorRepresentation, options?: PartOptions): this {
    const radii: Triple = typeof radiusM === "number" ? [radiusM, radiusM, radiusM] : radiusM;
    const sides = sidesFor(Math.max(...radii));
    return this.add(new SphereGeometry(1, sides, Math.ceil(sides * 0.7)).scale(...radii), at, colour, options);
  }

  /** Lying flat. */
  ring(radiusM: number, tubeM: number, at: Triple, colour: ColorRepresentation, options?: PartOptions): this {
    const torus = new TorusGeometry(radiusM, tubeM, 8, sidesFor(radiusM) + 8);
    return this.add(torus.rotateX(Math.PI / 2), at, colour, options);
  }

  /** A tube with round ends, through some points. */
  rod(points: readonly Triple[], radiusM: number, colour: ColorRepresentation): this {
    points.slice(1).forEach((point, i) => {
      const along = new Vector3(...point).sub(new Vector3(...points[i]!));
      const capsule = new CapsuleGeometry(radiusM, along.length(), 3, 8).translate(0, along.length() / 2, 0);
      this.add(capsule.applyQuaternion(new Quaternion().setFromUnitVectors(UP, along.normalize())), points[i]!, colour);
    });
    return this;
  }

  add(geometry: BufferGeometry, at: Triple, colour: ColorRepresentation, { turn }: PartOptions = {}): this {
    const part = (geometry.index ? geometry.toNonIndexed() : geometry).deleteAttribute("uv");
    if (turn) part.applyQuaternion(new Quaternion().setFromEuler(new Euler(...turn)));
    part.translate(...at).applyMatrix4(this.#frame);
    const colours = new BufferAttribute(new Float32Array(part.getAttribute("position").count * 3), 3);
    const { r, g, b } = new Color(colour);
    for (let i = 0; i < colours.count; i++) colours.setXYZ(i, r, g, b);
    this.#parts.push(part.setAttribute("color", colours));
    return this;
  }

  /** Darkens what is near the floor, which seats furniture in its room at no cost. */
  grounded(): this {
    for (const part of this.#parts) {
      const [position, colours] = [part.getAttribute("position"), part.getAttribute("color")];
      for (let i = 0; i < colours.count; i++) {
        const light = 0.5 + 0.5 * smoothstep(position.getY(i) / 0.7);
        colours.setXYZ(i, colours.getX(i) * light, colours.getY(i) * light, colours.getZ(i) * light);
      }
    }
    return this;
  }

  geometry(): BufferGeometry {
    return mergeGeometries(this.#parts);
  }

  mesh(kind: Finish = "matte"): Mesh {
    return new Mesh(this.geometry(), finish(kind));
  }
}
