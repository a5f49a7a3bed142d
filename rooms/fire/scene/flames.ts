import { Mesh, PlaneGeometry, ShaderMaterial } from "three";

// An upright sheet that turns to the eye. Noise that rises through it eats away its edges, and leaves tongues.
const vertexShader = /* glsl */ `
  varying vec2 at;
  void main() {
    at = vec2(position.x * 2.0, position.y + 0.5);
    vec3 base = modelMatrix[3].xyz, toEye = normalize(vec3(cameraPosition.x - base.x, 0.0, cameraPosition.z - base.z));
    vec3 p = base + vec3(toEye.z, 0.0, -toEye.x) * position.x * modelMatrix[0].x + vec3(0.0, at.y * modelMatrix[1].y, 0.0);
    gl_Position = projectionMatrix * viewMatrix * vec4(p, 1.0);
  }`;

const fragmentShader = /* glsl */ `
  uniform float nowS; varying vec2 at;
  float hash(vec2 p) { return fract(sin(dot(mod(p, 64.0), vec2(12.9898, 78.233))) * 43758.5453); }
  float noise(vec2 p) {
    vec2 i = floor(p), f = smoothstep(0.0, 1.0, fract(p));
    return mix(mix(hash(i), hash(i + vec2(1, 0)), f.x), mix(hash(i + vec2(0, 1)), hash(i + vec2(1, 1)), f.x), f.y);
  }
  void main() {
    float x = at.x + (noise(vec2(at.x * 1.5 + 9.0, at.y * 3.0 - nowS * 2.0)) - 0.5) * 0.7 * at.y;
    float n = 0.55 * noise(vec2(x * 3.5, at.y * 2.5 - nowS * 3.0)) + 0.3 * noise(vec2(x * 7.0, at.y * 6.0 - nowS * 6.0))
      + 0.15 * noise(vec2(x * 15.0, at.y * 13.0 - nowS * 11.0));
    float heat = 1.0 - x * x * (1.5 + 2.5 * at.y) - 0.55 * at.y - n * (0.35 + 1.0 * at.y);
    heat *= smoothstep(0.0, 0.1, at.y - 0.16 * x * x) * smoothstep(1.0, 0.85, at.y);
    vec3 colour = mix(vec3(0.85, 0.13, 0.02), vec3(1.0, 0.5, 0.04), smoothstep(0.02, 0.22, heat));
    colour = mix(colour, vec3(1.0, 0.83, 0.22), smoothstep(0.22, 0.48, heat));
    colour = mix(colour, vec3(1.0, 0.98, 0.82), smoothstep(0.5, 0.78, heat));
    gl_FragColor = vec4(colour, smoothstep(0.0, 0.1, heat));
  }`;

/** One sheet of flame, with its foot at its position. Scale it, and do not turn it. */
export class Flames extends Mesh<PlaneGeometry, ShaderMaterial> {
  constructor() {
    const uniforms = { nowS: { value: 0 } };
    super(
      new PlaneGeometry(),
      new ShaderMaterial({ vertexShader, fragmentShader, uniforms, transparent: true, depthWrite: false }),
    );
    this.name = "flames";
    this.frustumCulled = false;
    this.renderOrder = 2;
  }

  /** The noise repeats every 64 s, which keeps its numbers small. */
  set timeS(timeS: number) {
    this.material.uniforms.nowS!.value = timeS % 64;
  }
}
