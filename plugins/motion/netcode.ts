import { z } from "zod";
import { parse } from "../../core/parse.ts";
import { type NetcodeOptions, NetcodeState } from "../../schema/netcode.ts";

const DEFAULTS = new NetcodeState().toJSON() as NetcodeOptions;

/** Each option has the type of its default. */
const optionsSchema = z.strictObject(
  Object.fromEntries(
    Object.entries<boolean | number>(DEFAULTS).map(([name, value]) => [
      name,
      typeof value === "boolean" ? z.boolean().default(value) : z.number().min(0).default(value),
    ]),
  ),
);

/** Checks netcode options, and gives each one that is left out its default. */
export const parseNetcode = (options: Partial<NetcodeOptions>): NetcodeOptions =>
  parse("netcode options", optionsSchema, options) as NetcodeOptions;
