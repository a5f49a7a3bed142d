import { Color, Group, MathUtils, PerspectiveCamera, Scene, Vector3, WebGLRenderer } from "three";
import { PALETTE } from "../../three/kit/palette.ts";
import { Sound } from "../../three/kit/sound.ts";
import type { Viewpoint } from "../scenes/scene.ts";

const WIDEST_FOV_DEG = 105;

/** How much of the canvas is hidden along its edges. */
export interface Covered {
  leftPx: number;
  topPx: number;
  bottomPx: number;
}
export const UNCOVERED: Covered = { leftPx: 0, topPx: 0, bottomPx: 0 };

/** The canvas, camera and sound that every scene is shown with. It fills `parent`. */
export class Stage {
  readonly renderer = new WebGLRenderer({ antialias: true });
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(60, 1, 0.03, 200);
  /** Carries the camera. In a headset it is the real room's place in the world; on a screen it stays at the origin. */
  readonly rig = new Group().add(this.camera);
  readonly sound = new Sound();
  /** Where the viewer is, as of the last `settle`. */
  readonly eye = new Vector3();
  /** Without drawing everything else still runs, which lets a test keep its frame rate with no graphics card. */
  drawing = true;
  #covered = UNCOVERED;

  constructor(readonly parent: HTMLElement) {
    const { renderer, camera } = this;
    this.scene.background = new Color(PALETTE.ink);
    this.scene.add(this.rig);
    parent.prepend(renderer.domElement);
    new ResizeObserver(() => this.resize()).observe(parent);
    this.resize();
    camera.position.y = 1.6;
    for (const type of ["pointerup", "keydown"]) addEventListener(type, () => this.sound.unlock());
  }

  resize(): void {
    const { clientWidth, clientHeight } = this.parent;
    if (this.renderer.xr.isPresenting || clientHeight === 0) return;
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(clientWidth, clientHeight, false);
    this.#project();
  }

  /** Fits what the camera shows into the part of the canvas that is not hidden. The scene runs on under the rest. */
  avoid(covered: Covered): void {
    if (covered === this.#covered) return;
    this.#covered = covered;
    this.#project();
  }

  /** Aims the camera of a screen. */
  look({ position, target, fovDeg, aspect }: Viewpoint): void {
    this.camera.position.copy(position);
    this.camera.lookAt(target.x, target.y, target.z);
    this.zoom(fovDeg, aspect);
  }

  zoom(fovDeg = 60, aspect = 1.5): void {
    const { camera } = this;
    const half = Math.tan(MathUtils.degToRad(fovDeg / 2)) * Math.max(1, aspect / camera.aspect);
    const fov = Math.min(WIDEST_FOV_DEG, MathUtils.radToDeg(2 * Math.atan(half)));
    if (fov === camera.fov) return;
    camera.fov = fov;
    camera.updateProjectionMatrix();
  }

  /** Call it once the camera is in place for the frame. */
  settle(): void {
    this.camera.updateWorldMatrix(true, false);
    this.eye.setFromMatrixPosition(this.camera.matrixWorld);
    this.sound.listenFrom(this.camera);
  }

  render(): void {
    if (this.drawing) this.renderer.render(this.scene, this.camera);
  }

  #project(): void {
    const { clientWidth: width, clientHeight: height } = this.parent;
    const { leftPx, topPx, bottomPx } = this.#covered;
    const [freeWidth, freeHeight] = [width - leftPx, height - topPx - bottomPx];
    if (freeWidth > 0 && freeHeight > 0)
      this.camera.setViewOffset(freeWidth, freeHeight, -leftPx, -topPx, width, height);
  }
}
