import type RAPIER from "@dimforge/rapier3d-compat";
import { loading } from "./loading.ts";

export type Rapier = typeof RAPIER;

let loaded: Promise<Rapier> | undefined;

/** Loads Rapier on first use: it is large, and most servers never need it. */
export function loadRapier(): Promise<Rapier> {
  return (loaded ??= loading(
    import("@dimforge/rapier3d-compat").then(async (module) => {
      const rapier = module.default as unknown as Rapier;
      await rapier.init();
      // The first contacts are slow while the engine compiles, which must not happen in the middle of a throw.
      const world = new rapier.World({ x: 0, y: -10, z: 0 });
      world.createCollider(rapier.ColliderDesc.cuboid(1, 0.1, 1));
      const body = world.createRigidBody(rapier.RigidBodyDesc.dynamic().setTranslation(0, 0.4, 0));
      world.createCollider(rapier.ColliderDesc.cylinder(0.1, 0.1), body);
      for (let i = 0; i < 30; i++) world.step();
      world.free();
      return rapier;
    }),
  ));
}
