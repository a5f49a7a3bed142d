import {
  AdditiveBlending,
  Color,
  type ColorRepresentation,
  DoubleSide,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  NormalBlending,
  PlaneGeometry,
  ShaderMaterial,
} from "three";
import { type Vec3, ZERO } from "../../../schema/vector.ts";

export interface ParticleOptions {
  /** How many can be alive. The oldest make way. */
  count: number;
  lifeS: number;
  /** Across, at birth and at death. */
  sizeM: [from: number, to: number];
  colour: ColorRepresentation;
  /** `puff` is a soft cloud, `ball` a shaded lump, `spark` a glow, and `flake` tumbling confetti. Default `puff`. */
  look?: "puff" | "ball" | "spark" | "flake";
  /** Default 1. */
  opacity?: number;
  /** Upwards; negative falls. Default 0. */
  liftMps2?: number;
  /** How quickly it loses its speed, per second. Default 1. */
  drag?: number;
}

const vertexShader = /* glsl */ `
  attribute vec4 birth; attribute vec4 launch; attribute vec3 tint;
  uniform float nowS, lifeS, lift, drag; uniform vec2 size;
  varying vec2 at; varying vec4 colour; varying float seed;
  void main() {
    seed = launch.w;
    float t = nowS - birth.w, age = t / (lifeS * (0.7 + 0.3 * seed));
    if (age < 0.0 || age > 1.0) { gl_Position = vec4(2.0, 2.0, 2.0, 1.0); return; }
    vec3 p = birth.xyz + launch.xyz * (1.0 - exp(-drag * t)) / drag + vec3(0.0, 0.5 * lift * t * t, 0.0);
    p.y = max(p.y, 0.02);
    vec2 corner = position.xy * mix(size.x, size.y, pow(age, 0.7)) * (0.6 + 0.8 * fract(seed * 7.0));
    #ifdef flake
      float turn = seed * 40.0 + t * 5.0;
      corner = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * (corner * vec2(1.0, cos(turn * 1.7)));
    #endif
    at = position.xy * 2.0;
    colour = vec4(tint, 1.0 - smoothstep(0.55, 1.0, age));
    gl_Position = projectionMatrix * (modelViewMatrix * vec4(p, 1.0) + vec4(corner * length(modelViewMatrix[0].xyz), 0.0, 0.0));
  }`;

const fragmentShader = /* glsl */ `
  uniform float opacity; varying vec2 at; varying vec4 colour; varying float seed;
  void main() {
    float r = length(at), cover = 1.0; vec3 rgb = colour.rgb;
    #if defined(ball)
      cover = 1.0 - smoothstep(0.55, 0.95, r + 0.03 * sin(3.0 * atan(at.y, at.x) + seed * 40.0));
      rgb *= mix(vec3(0.62, 0.72, 0.82), vec3(1.0), smoothstep(1.35, 0.35, distance(at, vec2(-0.2, 0.4))));
    #elif !defined(flake)
      cover = 1.0 - smoothstep(0.0, 1.0, r);
    #endif
    gl_FragColor = vec4(rgb, colour.a * cover * opacity);
    #include <colorspace_fragment>
  }`;

const STRIDE = 11;

/** Short-lived specks, in one draw call. The graphics card moves them, so they cost a script only their births. */
export class Particles extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  readonly #births: InstancedInterleavedBuffer;
  readonly #tint = new Color();
  /** The name that `#tint` was last parsed from. */
  #tintName: string | undefined;
  #next = 0;
  #owed = 0;
  #lastS = -Infinity;

  constructor(readonly options: ParticleOptions) {
    const { count, lifeS, sizeM, look = "puff", opacity = 1, liftMps2 = 0, drag = 1 } = options;
    const values = { nowS: 0, lifeS, size: sizeM, opacity, lift: liftMps2, drag: Math.max(drag, 0.01) };
    const material = new ShaderMaterial({
      vertexShader,
      fragmentShader,
      defines: { [look]: 1 },
      uniforms: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }])),
      blending: look === "spark" ? AdditiveBlending : NormalBlending,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
      forceSinglePass: true,
    });
    const quad = new PlaneGeometry();
    super(new InstancedBufferGeometry().setIndex(quad.index), material);
    this.#births = new InstancedInterleavedBuffer(new Float32Array(count * STRIDE).fill(-1e6), STRIDE);
    this.geometry
      .setAttribute("position", quad.getAttribute("position"))
      .setAttribute("birth", new InterleavedBufferAttribute(this.#births, 4, 0))
      .setAttribute("launch", new InterleavedBufferAttribute(this.#births, 4, 4))
      .setAttribute("tint", new InterleavedBufferAttribute(this.#births, 3, 8)).instanceCount = count;
    this.frustumCulled = false;
    this.renderOrder = 3;
  }

  /** Call it in every frame. */
  update(stepS: number): void {
    const now = this.material.uniforms.nowS!;
    now.value += Math.max(0, stepS);
    this.visible = now.value - this.#lastS < this.options.lifeS;
  }

  /**
   * Fractions of `count` add up, so a stream is `emit(perSecond * stepS, ...)`. Each speck's velocity is scattered by
   * up to `scatterMps`, and its birth over the last `overS`, which keeps a stream even at any frame rate.
   */
  emit(
    count: number,
    from: Vec3,
    { velocity = ZERO, scatterMps = 0, radiusM = 0, overS = 0, colour = this.options.colour } = {},
  ): void {
    this.#owed += count;
    if (this.#owed < 1) return;
    const { array } = this.#births;
    const nowS = this.material.uniforms.nowS!.value as number;
    const about = (centre: number, most: number): number => centre + (Math.random() + Math.random() - 1) * most;
    if (colour !== this.#tintName) this.#tint.set(colour);
    this.#tintName = typeof colour === "string" ? colour : undefined;
    for (; this.#owed >= 1; this.#owed--) {
      let i = (this.#next++ % this.options.count) * STRIDE;
      array[i++] = about(from.x, radiusM);
      array[i++] = about(from.y, radiusM / 2);
      array[i++] = about(from.z, radiusM);
      array[i++] = nowS - Math.random() * overS;
      array[i++] = about(velocity.x, scatterMps);
      array[i++] = about(velocity.y, scatterMps);
      array[i++] = about(velocity.z, scatterMps);
      array[i++] = Math.random();
      this.#tint.toArray(array, i);
    }
    this.#births.needsUpdate = this.visible = true;
    this.#lastS = nowS;
  }
}
