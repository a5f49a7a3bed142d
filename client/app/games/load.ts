/// <reference types="vite/client" />
import { oneOf } from "../../../core/error.ts";
import type { SceneDefinition } from "./scene.ts";

const modules = import.meta.glob<SceneDefinition>("./*/index.ts", { import: "default" });
const pictures = import.meta.glob<string>("./*/picture.jpg", { import: "default", eager: true });

/** The games that have a scene. */
export const SCENES = Object.keys(modules).map((path) => path.split("/")[1]!);

export const loadScene = (game: string): Promise<SceneDefinition> =>
  modules[`./${oneOf("game", game, SCENES)}/index.ts`]!();

export const pictureOf = (game: string): string | undefined => pictures[`./${game}/picture.jpg`];
