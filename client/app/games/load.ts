/// <reference types="vite/client" />
import { oneOf } from "../../../core/error.ts";
import type { NetcodeGuide } from "./netcode.ts";
import type { SceneDefinition } from "./scene.ts";

const modules = import.meta.glob<SceneDefinition>("./*/index.ts", { import: "default" });
const guides = import.meta.glob<NetcodeGuide>("./*/netcode.ts", { import: "default" });
const pictures = import.meta.glob<string>("./*/picture.jpg", { import: "default", eager: true });

/** The games that have a scene. */
export const SCENES = Object.keys(modules).map((path) => path.split("/")[1]!);

/** A scene, with the guide from its folder if it has one. */
export type LoadedScene = SceneDefinition & { netcodes?: NetcodeGuide };

export async function loadScene(game: string): Promise<LoadedScene> {
  const scene = modules[`./${oneOf("game", game, SCENES)}/index.ts`]!();
  const [definition, netcodes] = await Promise.all([scene, guides[`./${game}/netcode.ts`]?.()]);
  return { ...definition, netcodes };
}

export const pictureOf = (game: string): string | undefined => pictures[`./${game}/picture.jpg`];
