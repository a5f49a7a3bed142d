import type { Axis, Level, Measure, StudyMeasures, Comparison, PaperResults, ReportTools } from "../../api/server.ts";

function byPreset(label: string, levels: Record<string, Level>): Axis {
  return { label, of: ({ trial }) => levels[trial.setting.preset ?? ""], order: Object.values(levels) };
}

const DELAY = byPreset("Delay (ms)", { "fire-1": 0, "fire-2": 500, "fire-3": 1000 });
const BURSTS = byPreset("Bursts", { "fire-2": "none", "fire-4": "15 ms @ 25%", "fire-5": "30 ms @ 50%" });

const SEAT: Axis = { label: "Seat", of: ({ seat }) => `P${seat}` };

/** What people said of themselves beforehand, in the order of the paper's sentence. */
function participants({ questions, simulated }: StudyMeasures, { summarise, num }: ReportTools): string {
  if (simulated) return "Bots have no background.";
  const given = (id: string): Level[] =>
    questions
      .filter(({ when, item }) => when === "before" && item.id === id)
      .flatMap(({ answers }) => answers.flatMap(({ value }) => value ?? []));
  const share = (id: string, words: string, yes = (value: Level): boolean => value === true): string | false =>
    given(id).length > 0 && `${given(id).filter(yes).length} of ${given(id).length} ${words}.`;
  const age = summarise(given("age").filter((value) => typeof value === "number"));
  const sentences = [
    age && `Mean age ${num(age.mean)}.`,
    share("vr", "had used VR", (value) => value !== "Never" && value !== false),
    share("gaming", "played video games weekly"),
    share("sickness", "had been motion sick in VR"),
  ];
  return sentences.filter(Boolean).join(" ");
}

export function fire(data: StudyMeasures, tools: ReportTools): PaperResults {
  const { summarise, anovaOf, contrastsOf, meansPlot, radarPlot, num, meansText, compare, compareOpinion } = tools;
  const time = data.field("completionS");
  const drops = data.field("drops", "Drops per trial");
  const seatDrops = data.field("seatDrops", "Drops per trial");
  const items = data.asked("likert").map((question) => data.rating(question));
  const times = summarise(time.points.map(({ value }) => value));
  const spread = times?.sd === undefined ? "" : `, SD ${num(times.sd)}`;
  const answers = { ...items[0]!, label: "Mean answer", points: items.flatMap(({ points }) => points) };
  const opinions = (what: string, paper: string, axis: Axis): Comparison =>
    compareOpinion(answers, what, paper, () => [
      `Mean of all items. ${meansText(answers, axis, axis === DELAY ? " ms" : "")}`,
      ...[answers, ...items].map((item) => anovaOf(item, axis)),
    ]);
  function effect(what: string, paper: string, measure: Measure, axis: Axis): Comparison {
    const means = meansText(measure, axis, axis === DELAY ? " ms" : "");
    return compare(what, paper, means, anovaOf(measure, axis), contrastsOf(measure, axis));
  }
  const disliked = "Every item fell, each with p < 0.0005.";
  return {
    comparisons: [
      compare(
        "Participants",
        "Mean age 22.15. 11 of 20 had used VR, 8 played video games weekly, and none had been motion sick in VR.",
        participants(data, tools),
      ),
      compare("Completion time", "Mean 59.77 s, SD 7.57.", times ? `Mean ${num(times.mean)} s${spread}.` : ""),
      effect("Delay and time (s)", "Delay lengthened trials, p = 0.001.", time, DELAY),
      effect("Delay and drops", "No effect: F(2, 38) = 0.23, p = 0.796.", drops, DELAY),
      effect("Bursts and time (s)", "Bursts lengthened trials, p < 0.0005.", time, BURSTS),
      effect("Bursts and drops", "Bursts caused drops: F(2, 38) = 18.5, p < 0.0005.", drops, BURSTS),
      compare(
        "Drops by seat",
        "Bursts caused drops for P2 and P3, and not for P1, who hosts.",
        meansText(seatDrops, SEAT),
        anovaOf(seatDrops, BURSTS, SEAT),
      ),
      opinions("Delay and opinion", disliked, DELAY),
      opinions("Bursts and opinion", disliked, BURSTS),
      opinions("Seat and opinion", "No effect, p > 0.05.", SEAT),
    ],
    figures: [
      ...[DELAY, BURSTS].map((axis) =>
        meansPlot(time, axis, { mark: { value: 59.77, label: "the paper's mean of all trials" } }),
      ),
      ...[drops, data.field("ghostDrops")].flatMap((measure) =>
        [DELAY, BURSTS].map((axis) => meansPlot(measure, axis)),
      ),
      ...[DELAY, BURSTS].map((axis) => meansPlot(seatDrops, axis, { series: SEAT })),
      ...[DELAY, BURSTS].map((axis) => radarPlot(items, axis)),
    ],
  };
}
