// Tests aim at what the page draws, as a player does, and not at places that they work out from the rules.
import type { Page } from "playwright-core";

export interface Drawn {
  /** The middle of the object on the screen. */
  x: number;
  y: number;
  /** The same in the world. */
  at: { x: number; y: number; z: number };
  colour?: string;
}

/** The visible objects of that name, from the left of the screen. */
export function drawn(page: Page, name: string): Promise<Drawn[]> {
  return page.evaluate((wanted) => {
    const { scene, camera, eye } = (window as any).lagroom.stage;
    const found: Drawn[] = [];
    scene.traverseVisible((object: any) => {
      if (object.name !== wanted) return;
      const at = object.getWorldPosition(eye.clone());
      const { x, y } = at.clone().project(camera);
      const { color } = object.material ?? {};
      found.push({
        x: ((1 + x) * innerWidth) / 2,
        y: ((1 - y) * innerHeight) / 2,
        at: { x: at.x, y: at.y, z: at.z },
        colour: color && `#${color.getHexString()}`,
      });
    });
    return found.sort((a, b) => a.x - b.x);
  }, name);
}

/** Puts the mouse on the middle of the first visible object of that name, if there is one. */
export async function pointAt(page: Page, name: string): Promise<void> {
  const [object] = await drawn(page, name);
  if (object) await page.mouse.move(object.x, object.y);
}

/** The words on the labels that are shown in a named part of the scene. */
export const labelsIn = (page: Page, name: string): Promise<string[]> =>
  page.evaluate(
    `lagroom.stage.scene.getObjectByName(${JSON.stringify(name)}).children.map(({ text }) => text).filter(Boolean)`,
  );
