import { z } from "zod";
import { parse } from "../core/parse.ts";
import type { Prompt } from "../schema/study.ts";
import { type Group, judgeSeat } from "./group.ts";
import { checkAnswer, type Item, LONGEST_ANSWER, type Questionnaire } from "./plan/questions.ts";
import { entriesOf } from "./store/read.ts";
import type { Answer, Entry } from "./store/types.ts";

/** Something that a participant must read or answer before they can go on. */
export interface Task {
  prompt: Prompt;
  /** What to store for a reply. Throws if the reply does not fit. */
  entry(reply: unknown): Entry;
}

type Occasion = Pick<Answer, "trialId" | "round">;

const YES_NO = [
  { label: "Yes", value: true },
  { label: "No", value: false },
];
const yes = (reply: unknown): boolean => parse("answer", z.boolean(), reply);
const numbered = (labels: string[]): Prompt["choices"] => labels.map((label, i) => ({ label, value: i + 1 }));

function inputOf(item: Item): Pick<Prompt, "choices" | "ends" | "field"> {
  switch (item.type) {
    case "likert":
      return {
        choices: numbered(Array.from({ length: item.points }, (_, i) => `${i + 1}`)),
        ends: [item.low, item.high],
      };
    case "mos":
      return { choices: numbered(item.grades) };
    case "yesno":
      return { choices: YES_NO };
    case "choice":
      return { choices: item.choices.map((label) => ({ label, value: label })) };
    case "number":
      return { choices: [], field: { type: "number", min: item.min, max: item.max } };
    case "text":
      return { choices: [], field: { type: "text", maxLength: LONGEST_ANSWER } };
  }
}

/** The next thing that a participant is to do outside the game, if there is any. */
export function taskOf(group: Group, participant: string): Task | undefined {
  const { plan } = group;
  if (group.closed || group.header.simulated) return undefined;
  const own = group.journal.entries.filter((entry) => "participant" in entry && entry.participant === participant);
  const idOf = (...parts: unknown[]): string => parts.join("/");
  const answered = new Set(entriesOf(own, "answer").map((it) => idOf(it.questionnaire, it.item, it.trialId, it.round)));

  const question = (when: Questionnaire["when"], occasion: Occasion = {}): Task | undefined => {
    const asked = plan.questionnaires.filter((questionnaire) => questionnaire.when === when);
    const items = asked.flatMap(({ name, items }) => items.map((item) => ({ name, item })));
    const index = items.findIndex(
      ({ name, item }) => !answered.has(idOf(name, item.id, occasion.trialId, occasion.round)),
    );
    if (index < 0) return undefined;
    const { name, item } = items[index]!;
    return {
      prompt: {
        id: idOf(when, index, occasion.trialId, occasion.round),
        title: `Question ${index + 1} of ${items.length}`,
        ...{ text: item.text, optional: item.optional, ...inputOf(item) },
      },
      entry: (reply) => ({
        ...{ type: "answer", participant, questionnaire: name, when, item: item.id },
        ...{ value: checkAnswer(item, reply), ...occasion },
      }),
    };
  };

  const consents = entriesOf(own, "consent");
  if (plan.consent !== undefined && !consents.at(-1)?.agreed) {
    const agree = { label: "I agree", value: true };
    const declined = "You have declined, and nothing will be recorded. If that was a slip, you can still agree.";
    return {
      prompt: {
        ...{ id: idOf("consent", consents.length), title: "Your consent" },
        text: consents.length > 0 ? `${declined}\n\n${plan.consent}` : plan.consent,
        choices: consents.length > 0 ? [agree] : [agree, { label: "I do not agree", value: false }],
      },
      entry: (reply) => ({ type: "consent", participant, agreed: yes(reply) }),
    };
  }
  const before = question("before");
  if (before) return before;

  const page = entriesOf(own, "read").length + 1;
  const text = plan.instructions[page - 1];
  if (text !== undefined) {
    const title = `Instructions${plan.instructions.length > 1 ? `, ${page} of ${plan.instructions.length}` : ""}`;
    const prompt = { id: idOf("read", page), title, text, choices: [{ label: "Continue", value: true }] };
    return { prompt, entry: () => ({ type: "read", participant, page }) };
  }

  const { unjudged } = group;
  const played = group.trials.filter((trial) => trial.counts && trial.participants.includes(participant));
  const last = played.at(-1);
  const [slot, next] = [group.header.schedule[(last?.trial ?? 0) - 1], group.remaining[0]];
  const midRun =
    plan.runs > 1 && (["round", "block", "condition"] as const).every((key) => slot?.[key] === next?.[key]);
  const afterTrial = last && !midRun && question("trial", { trialId: last.id });
  if (afterTrial) return afterTrial;
  if (unjudged?.participants[judgeSeat(plan) - 1] === participant) {
    const text = (plan.staircase ?? plan.rising)!.question;
    const prompt = { id: idOf("verdict", unjudged.id), title: "Question", text, choices: YES_NO };
    return { prompt, entry: (reply) => ({ type: "verdict", trialId: unjudged.id, yes: yes(reply) }) };
  }
  const roundOver = last && !group.remaining.some(({ round }) => round === last.round);
  return (roundOver && question("round", { round: last.round })) || (next ? undefined : question("after"));
}
