// What a participant's page says about their own data.
import type { StudyStatus } from "../../../schema/study.ts";
import type { Panel } from "../panels/panels.ts";

export function withdrawalPanel(withdraw: () => void, stay: () => void): Panel {
  return {
    title: "Withdraw from the study?",
    text: [
      "Your answers and your recorded movements will be deleted, and the study ends for your whole group. This cannot be undone.",
      "The results of trials that you shared with others are kept, without your code.",
    ],
    buttons: [
      { label: "Go back", primary: true, press: stay },
      { label: "Withdraw and delete my data", press: withdraw },
    ],
  };
}

/** The last page. */
export function farewellPanel({ participant, data }: StudyStatus, message: string): Panel {
  if (data === "deleted") return { title: "Your data has been deleted", text: ["You can close this page."] };
  if (data === "deleting") {
    const text = ["Your data will be deleted as soon as no trial is running. You can close this page."];
    return { title: "You have withdrawn", text };
  }
  const keep =
    data === "held" ? [`Your code is ${participant}. Keep it, in case you want your data deleted later.`] : [];
  return { title: "Thank you", text: [`${message} You can close this page.`, ...keep] };
}
