// A page without a browser: a canvas that takes events, a WebXR session, and a Playspace on them.
import { setMaxListeners } from "node:events";
import { Object3D, PerspectiveCamera, Scene, Vector3 } from "three";
import { Playspace, RigidAvatar } from "../../api/three.ts";
import { Bodies, Session } from "../../client/net/index.ts";
import { scheduler } from "../../core/scheduler.ts";
import { facing, IDENTITY } from "../../schema/pose.ts";
import { vec } from "../../schema/vector.ts";
import { BAD_LINK } from "../support/table.ts";
import { Xr } from "./xr.ts";

const [WIDTH, HEIGHT] = [1200, 800];
const send = (target, type, fields = {}) => target.dispatchEvent(Object.assign(new Event(type), fields));

/** Gives each test of a `describe` the browser's globals that the controls use. */
export function useWindow() {
  const Controller = AbortController;
  const globals = () => {
    const window = new EventTarget();
    return {
      addEventListener: window.addEventListener.bind(window),
      dispatchEvent: window.dispatchEvent.bind(window),
      document: new EventTarget(),
      AbortController: class extends Controller {
        constructor() {
          super();
          // Node warns of a signal that has more than ten listeners, and a browser does not.
          setMaxListeners(0, this.signal);
        }
      },
      matchMedia: () => ({ matches: false }),
      HTMLElement: class {},
      HTMLButtonElement: class {},
    };
  };
  beforeEach(() => void Object.assign(globalThis, globals()));
  afterEach(() => {
    for (const name of Object.keys(globals())) delete globalThis[name];
    globalThis.AbortController = Controller;
  });
}

export class Page {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(66, WIDTH / HEIGHT);
  readonly xr = new Xr();
  readonly canvas = Object.assign(new EventTarget(), {
    style: { touchAction: "auto" },
    ownerDocument: { hasFocus: () => true },
    getBoundingClientRect: () => ({ left: 0, top: 0, width: WIDTH, height: HEIGHT }),
    setPointerCapture() {},
  });
  pointerType = "mouse";
  /** No frames run. */
  hidden = false;
  space: Playspace;
  #pointer = { clientX: 0, clientY: 0, buttons: 0 };

  constructor(
    readonly time,
    readonly session,
    readonly options,
  ) {
    this.mount();
  }

  /** Joins the table's room, which a puppet has made. */
  static async join(table, physics, { hz = 60, ...options } = {}) {
    const room = await table.time.wait(table.time.client().joinOrCreate("table", { link: BAD_LINK }));
    const session = await table.time.wait(Session.open(room));
    const page = new Page(table.time, session, { bodies: new Bodies(session, physics), ...options });
    room.onLeave(
      scheduler.every(1000 / hz, (localMs) => void (page.hidden || page.space.frame(page.xr.timeOf(localMs)))),
    );
    await table.time.advance(2000);
    return page;
  }

  mount() {
    const { scene, camera, xr, canvas: domElement } = this;
    this.space = new Playspace(this.session, {
      ...{ renderer: { xr, domElement }, scene, camera, overlay: false },
      avatar: () => new RigidAvatar({ head: new Object3D() }),
      stand: () => ({ position: vec(0, 0, 2), rotation: IDENTITY }),
      ...this.options,
    });
  }

  get feet() {
    return (this.xr.isPresenting ? this.space.controls!.headset.headset : this.space.controls!.screen).stance.position;
  }

  get hint() {
    return this.space.controls!.screen.hint;
  }

  body(id) {
    return this.space.view.bodies.find((body) => body.id === id)!;
  }

  pointAt(point) {
    const { x, y } = new Vector3().copy(point).project(this.#updated());
    this.mouse("pointermove", { clientX: ((1 + x) * WIDTH) / 2, clientY: ((1 - y) * HEIGHT) / 2 });
  }

  mouse(type, change) {
    send(this.canvas, type, { ...Object.assign(this.#pointer, change), pointerType: this.pointerType });
  }

  /** A click or a tap that is over between two frames. */
  click(point) {
    this.pointAt(point);
    this.mouse("pointerdown", { buttons: 1 });
    this.mouse("pointerup", { buttons: 0 });
    if (this.pointerType === "touch") send(this.canvas, "pointerleave");
  }

  /** A finger's tap, which lasts for several frames. */
  async tap(point) {
    this.pointerType = "touch";
    send(globalThis, "pointerdown", { pointerType: "touch" });
    this.pointAt(point);
    this.mouse("pointerdown", { buttons: 1 });
    await this.time.advance(120);
    this.mouse("pointerup", { buttons: 0 });
    send(this.canvas, "pointerleave");
  }

  async key(code, forMs) {
    send(globalThis, "keydown", { code });
    await this.time.advance(forMs);
    send(globalThis, "keyup", { code });
  }

  /** Points the controller, pushes its stick forwards, and lets that go. */
  async teleport(direction) {
    this.xr.right.orientation = facing(direction);
    for (const axis of [-1, 0]) {
      this.xr.gamepad.axes[3] = axis;
      await this.time.advance(100);
    }
  }

  #updated() {
    this.camera.updateWorldMatrix(true, false);
    return this.camera;
  }
}
