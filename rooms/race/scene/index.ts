import { Pose, Quat, vec, type Vec3 } from "../../../api/schema.ts";
import { type SceneCamera, type SceneDefinition, seatMark, type Viewpoint } from "../../../api/three.ts";
import { standOf } from "../rules/course.ts";
import type { RaceView } from "../client.ts";
import { circuit } from "./circuit.ts";
import { Effects } from "./effects.ts";
import { CarModel } from "./model.ts";
import { hud, results } from "./words.ts";
import netcodes from "./netcode.ts";

const ABOVE: Viewpoint = { position: vec(0, 18, 8), target: vec(0, 0, -0.5), fovDeg: 49 };

/** A camera that is fixed to a seat's car, and looks at a point ahead of it. */
const onCar =
  (eye: Vec3, ahead: Vec3, fovDeg: number) =>
  (view: RaceView, seat: number): Viewpoint => {
    const pose = view.cars[seat - 1]?.pose;
    if (!pose) return ABOVE;
    const carried = (position: Vec3): Vec3 => Pose.compose(pose, { position, rotation: Quat.IDENTITY }).position;
    return { position: carried(eye), target: carried(ahead), fovDeg };
  };

const above: SceneCamera<RaceView> = { name: "Above", at: () => ABOVE };
const cockpit: SceneCamera<RaceView> = {
  name: "Cockpit",
  at: onCar(vec(0, 0.2, 0.06), vec(0, 0, -2), 70),
  rideScale: 0.15,
};
const CAMERAS = { free: [above, cockpit], above: [above], cockpit: [cockpit] };

const race: SceneDefinition<RaceView> = {
  instructions: [
    "Be the first to finish every lap, following the arrows.",
    "Slow down for the bends, and keep off the sand. Hold the brake to reverse.",
  ],
  choices: [
    { label: "Cars", option: "seats", values: [2, 1, 3, 4] },
    { label: "Laps", option: "rules.laps", values: [5, 1, 3, 10] },
  ],
  netcodes,
  picture: {
    from: { position: vec(10.6, 1.5, 6.4), target: vec(5.5, 0, 2.6), fovDeg: 50 },
    when: ({ cars }) => cars.some(({ pose }) => pose.position.x > 7),
  },

  create(context) {
    const effects = new Effects(context);
    const models: CarModel[] = [];
    let viewpoint: RaceView["viewpoint"] = "free";
    context.root.add(circuit(), effects);
    return {
      stand: (seat) => ({ position: standOf(seat), rotation: Quat.IDENTITY }),
      controls: () => ({ mode: "drive" }),
      overview: ABOVE,
      get cameras() {
        return CAMERAS[viewpoint];
      },
      hud,
      results,
      update(view, stepS) {
        viewpoint = view.seat === 0 ? "free" : view.viewpoint;
        for (const model of models) model.visible = false;
        for (const car of view.cars) {
          const model = (models[car.seat - 1] ??= new CarModel(car.seat));
          if (!model.parent) context.root.add(model);
          model.visible = true;
          model.update(car, car.seat === view.seat ? `${seatMark(car.seat)} You` : seatMark(car.seat));
        }
        effects.update(view, stepS);
      },
    };
  },
};

export default race;
