/// <reference types="vite/client" />
import { oneOf } from "../../../core/error.ts";
import type { NetcodeGuide } from "./netcode.ts";
import type { SceneDefinition } from "./scene.ts";

const modules = import.meta.glob<SceneDefinition>("../../../rooms/*/scene/index.ts", { import: "default" });
const guides = import.meta.glob<NetcodeGuide>("../../../rooms/*/scene/netcode.ts", { import: "default" });
const pictures = import.meta.glob<string>("../../../rooms/*/scene/picture.jpg", { import: "default", eager: true });

/** The games that have a scene. */
export const SCENES = Object.keys(modules).map((path) => path.split("/").at(-3)!);

/** A scene, with the guide from its folder if it has one. */
export type LoadedScene = SceneDefinition & { netcodes?: NetcodeGuide };

export async function loadScene(game: string): Promise<LoadedScene> {
  const scene = modules[`../../../rooms/${oneOf("game", game, SCENES)}/scene/index.ts`]!();
  const [definition, netcodes] = await Promise.all([scene, guides[`../../../rooms/${game}/scene/netcode.ts`]?.()]);
  return { ...definition, netcodes };
}

export const pictureOf = (game: string): string | undefined => pictures[`../../../rooms/${game}/scene/picture.jpg`];
