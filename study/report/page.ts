import { type Content, Html, html, page } from "../plot.ts";
import type { Data } from "./data.ts";
import { answersSection } from "./sections/answers.ts";
import { measuresSection } from "./sections/measures.ts";
import { risingSection, staircaseSection } from "./sections/orders.ts";
import { pairedSection } from "./sections/paired.ts";
import { paperSection } from "./sections/paper.ts";
import { headline, qualitySection } from "./sections/quality.ts";
import { tracesSection } from "./sections/traces.ts";

const STYLE = new Html(`<style>
h1 { font-size: 1.7rem; line-height: 1.25 }
section > h2 { margin-top: 2.5rem; border-bottom: 2px solid #dde1e7 }
section > h3 { margin: 2rem 0 0 }
h4 { margin: 1.2rem 0 0; font-size: .9rem }
h4 + table, details table { margin: .2rem 0 .3rem; font-size: .9rem }
nav a { margin-right: 1rem; white-space: nowrap } a { color: #0072b2 }
details { margin: .8rem 0; overflow-x: auto } summary { cursor: pointer; color: #0072b2 }
.words table { width: 100% } .words th, .words td { text-align: left; vertical-align: top }
.words td:last-child { overflow-wrap: anywhere } .beside td:first-child { width: 18%; font-weight: 600 } .beside td { white-space: pre-line } .beside td:nth-child(2) { width: 30% }
.paired table { width: 100% } .paired :is(th, td) { white-space: nowrap } .paired td:first-child { white-space: normal }
.paired :is(th, td):nth-child(2) { text-align: left } .paired small { display: block; color: #5b6472 }
.thin { margin: .2rem 0; color: #7a5200; font-size: .9rem }
.warning { padding: .6rem 1rem; border-left: 4px solid #e69f00; background: #fff7e6 }
.simulated figure h2::after { content: " (simulated)"; font-weight: normal; color: #7a5200 }
figcaption { margin-top: .3rem } figure, table { break-inside: avoid }
@media (max-width: 700px) { table { display: block; overflow-x: auto } }
</style>`);

const METHOD = html`<ul>
  <li>Only trials that count are analysed: those that finished, were not practice, and were not repeated.</li>
  <li>
    The group is the subject of measures. The participant is the subject of answers, thresholds and drops by seat. A
    subject's repeats are averaged first. Participants who played together are treated as independent, as in the papers,
    but for paired differences.
  </li>
  <li>Intervals are from Student's t, and the figures cut them at zero and at the ends of a rating scale.</li>
  <li>
    “Significant” means p &lt; 0.05, two-sided. “p (Holm)” is corrected for the number of tests in its table, and no
    other p is. A “corrected” ANOVA has the Greenhouse-Geisser (GG) correction, used where Mauchly's test rejects
    sphericity or cannot be computed.
  </li>
  <li>A regression treats its rows as independent, although each subject gives several.</li>
  <li>
    The data is beside this page, in <a href="trials.csv">trials.csv</a>, <a href="seats.csv">seats.csv</a>,
    <a href="answers.csv">answers.csv</a>, <a href="notes.csv">notes.csv</a>, <a href="events.csv">events.csv</a> and
    <a href="trajectories.csv">trajectories.csv</a>. <a href="dictionary.csv">dictionary.csv</a> explains every column.
  </li>
</ul>`;

/** `unread` has the trials whose recordings could not be read. */
export async function reportPage(data: Data, unread: string[]): Promise<string> {
  const { plan, study, trials } = data;
  const results = async (): Promise<Record<string, Content>> => ({
    "Paired differences": pairedSection(data),
    "Beside the paper": paperSection(data),
    Staircases: staircaseSection(data),
    "Giving up": risingSection(data),
    Measures: measuresSection(data),
    "Typical trials": await tracesSection(data),
  });
  const sections = Object.entries({
    ...(trials.length > 0 && (await results())),
    Answers: answersSection(data),
    "Data quality": qualitySection(data, unread),
    Method: METHOD,
  }).filter(([, content]) => content);
  const id = (title: string): string => title.toLowerCase().replaceAll(" ", "-");
  return page(
    `${study.simulated ? "Simulated: " : ""}${plan.title ?? plan.name}`,
    html`${STYLE}
      <main class="${study.simulated && "simulated"}">
        ${headline(data)}
        <nav>${sections.map(([title]) => html`<a href="#${id(title)}">${title}</a> `)}</nav>
        ${sections.map(
          ([title, content]) =>
            html`<section id="${id(title)}">
              <h2>${title}</h2>
              ${content}
            </section>`,
        )}
      </main>`,
  );
}
