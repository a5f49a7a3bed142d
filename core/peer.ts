import { LagroomError } from "./error.ts";

/** Waits for the import of an optional peer dependency, and says how to get it if the project lacks it. */
export async function peer<Module>(name: string, purpose: string, imported: Promise<Module>): Promise<Module> {
  try {
    return await imported;
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "ERR_MODULE_NOT_FOUND") throw cause;
    throw new LagroomError(`${purpose} needs the package ${name}. Run: npm install ${name}`, { cause });
  }
}
