import type { Rolldown } from "vite";

type Graph = Pick<Rolldown.ChunkingContext, "getModuleInfo">;

function reachedFrom(entry: string, graph: Graph, lazily: boolean): Set<string> {
  const reached = new Set([entry]);
  for (const id of reached) {
    const { importedIds = [], dynamicallyImportedIds = [] } = graph.getModuleInfo(id) ?? {};
    for (const next of lazily ? [...importedIds, ...dynamicallyImportedIds] : importedIds) reached.add(next);
  }
  return reached;
}

/**
 * Puts the modules that `root` loads into few chunks. Left alone, the bundler makes one for each set of lazy imports
 * that share a module, and Node spends a third of the import on finding and linking those files.
 *
 * Two modules share a chunk if each of the `entries` treats them alike: it loads both at once, both on first use, or
 * neither. So a page never gets a module of the server's, and no two chunks import each other.
 */
export function fewChunksFor(root: string, entries: string[]): Rolldown.CodeSplittingGroup[] {
  let atOnce: Set<string> | undefined;
  let reaches: Set<string>[] | undefined;
  // A group also takes whatever its modules import, so the groups that more entries reach must choose first.
  return Array.from({ length: 2 * entries.length + 1 }, (_, priority) => ({
    priority,
    name(id: string, graph: Graph) {
      atOnce ??= reachedFrom(root, graph, false);
      if (!atOnce.has(id) || entries.includes(id)) return null;
      reaches ??= entries.flatMap((entry) => [false, true].map((lazily) => reachedFrom(entry, graph, lazily)));
      const reachedBy = reaches.flatMap((reached, i) => (reached.has(id) ? i.toString(36) : []));
      return reachedBy.length === priority ? `shared-${reachedBy.join("")}` : null;
    },
  }));
}
