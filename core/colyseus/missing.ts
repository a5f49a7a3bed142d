// This folder holds what Lagroom knows of Colyseus beyond its documented API. Any release may change those parts, so
// each is checked before use: a guard or an impairment that silently did nothing would be worse than an error.

/** Throws unless `present`. This is no `LagroomError`, since it must be logged and not sent to a client as a refusal. */
export function requirePart(present: unknown, part: string): asserts present {
  if (present) return;
  throw new Error(
    `Lagroom needs ${part}, which this version of Colyseus does not have. Update colyseus-lagroom, or go back to the last version of Colyseus that worked.`,
  );
}

/** For a field that exists only once it has been used, the class's own code is the only evidence that it is there. */
export function requireUse(user: { name: string }, field: string): void {
  requirePart(String(user).includes(field), `${field} in ${user.name}`);
}
