import assert from "node:assert/strict";
import { barY } from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { html, page, plot, table } from "../../study/plot.ts";

describe("report pages", () => {
  it("keeps users' text as text in titles, tables, attributes, axes and legends", () => {
    const name = `"><img src=x>&lt;`;
    const bars = plot({
      title: name,
      x: { label: name },
      color: { legend: true },
      marks: [barY([{ name, value: 2 }], { x: "name", y: "value", fill: "name", title: "name" })],
    });
    const { document } = parseHTML(page(name, [html`<p title="${name}">${0}</p>`, table([name], [[name]]), bars]));
    assert.equal(document.querySelectorAll("img").length, 0);
    for (const selector of ["h1", "td", "figure h2"]) assert.equal(document.querySelector(selector).textContent, name);
    assert.equal(document.querySelector("p").getAttribute("title"), name);
    assert.equal(document.querySelector("p").textContent, "0");
    assert.equal(document.querySelectorAll('g[aria-label="bar"] rect').length, 1);
  });
});
