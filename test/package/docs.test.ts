// The manual hangs together: no link or anchor is dead, and no page is out of a reader's reach.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const inDocs = readdirSync("docs", { recursive: true }).filter((file) => file.endsWith(".md"));
const PAGES = ["README.md", "CHANGELOG.md", ...inDocs.map((file) => join("docs", file))];

const proseOf = (page) => readFileSync(page, "utf8").replace(/^```[^]*?^```/gm, "");

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/\]\(.*?\)/g, "")
      .replace(/[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-"),
  );

const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)\s]*))?\)/g)].map(([text, path, anchor]) => ({
    where: `${page}: ${text}`,
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));

describe("the manual", () => {
  it("links only to files and headings that exist", () => {
    const anchors = new Map(PAGES.map((page) => [page, anchorsOf(page)]));
    const dead = PAGES.flatMap(linksOf).filter(
      ({ file, anchor }) => !existsSync(file) || (anchor && !anchors.get(file)?.includes(anchor)),
    );
    assert.deepEqual(
      dead.map(({ where }) => where),
      [],
    );
  });

  it("leads from the README to every page", () => {
    const reached = new Set(["README.md"]);
    for (const page of reached) for (const { file } of linksOf(page)) if (PAGES.includes(file)) reached.add(file);
    assert.deepEqual(
      PAGES.filter((page) => !reached.has(page)),
      [],
    );
  });
});
