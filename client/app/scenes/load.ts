import { LagroomError } from "../../../core/error.ts";
import type { PageGame } from "../../../gamekit/game.ts";
import type { SceneDefinition } from "./scene.ts";

export async function loadScene({ name, scene }: PageGame): Promise<SceneDefinition> {
  if (!scene) throw new LagroomError(`The game ${name} has no scene, so this page cannot show it.`);
  return (await scene()).default as SceneDefinition;
}
