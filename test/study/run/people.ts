import { Random } from "../../../core/random.ts";
import { rounded } from "../../../core/rounded.ts";
import { drive } from "../../../gamekit/bots/drive.ts";
import { loadKit } from "../../../loadtest/games/index.ts";
import { measureWith } from "../../../loadtest/study/measure.ts";
import { VirtualTime } from "../../../loadtest/virtual/time.ts";
import { Agent } from "../../../study/server/console/agent.ts";
import { STUDY_ROOM } from "../../../schema/study.ts";
import { defineStudyRoom } from "../../../study/server/room.ts";
import { Study } from "../../../study/server/study.ts";
import { resumeOrAdd } from "../../../study/resume.ts";
import { Folder } from "../../../study/store/folder.ts";
import { planOf, scratch } from "./support.ts";
import { readStudy } from "../../../study/index.ts";

export const MOS = { name: "opinion", when: "trial", items: [{ id: "fair", type: "mos", text: "Fair?" }] };
export const undo: (() => unknown)[] = [];

export async function closeAll() {
  for (const step of undo.splice(0).reverse()) await step();
}

/** A study in virtual time, with scripted participants who do what a page does. */
export async function open(changes = {}, dir = scratch()) {
  const plan = planOf({ order: "fixed", ...changes });
  const [kit, folder] = [await loadKit(plan.game as any), new Folder(dir)];
  const { groups } = await resumeOrAdd(folder, plan, false, {});
  const time = await VirtualTime.start({ [STUDY_ROOM]: defineStudyRoom(plan.game) });
  const study = new Study(folder, plan, groups, measureWith(kit));
  const [host] = study.hosts;
  const agent = new Agent(study);
  const people = groups[0].header.participants.map((id) => ({
    id,
    key: study.keyOf(id),
    steps: [] as any[],
    client: undefined as any,
    roomId: "",
    /** The page cannot reach the server, and so asks for no step. */
    offline: false,
  }));
  const script = {
    answer: (prompt): unknown => prompt.choices[0]?.value ?? prompt.field.min ?? "text",
    upload: true,
    batch: (batch) => batch,
  };

  const enter = async (person, { roomId, upload }) => {
    person.roomId = roomId;
    void person.client?.leave();
    person.client = await kit.open(await time.client().joinById(roomId, { key: person.key, name: "Real Name" }));
    const frames: any[] = [];
    const stop = drive(person.client, kit.bot(new Random(person.id)), {
      onFrame(view) {
        if (view.phase !== "lobby") frames.push(rounded(view));
        if (view.phase !== "results") return;
        stop();
        const batch = { sequence: 1, frames, blursMs: [], refused: [], last: true };
        if (script.upload) host.upload(person.id, upload.split("/")[1], script.batch(batch), 0);
      },
    });
  };
  const polling = setInterval(() => {
    for (const person of people.filter(({ offline }) => !offline)) {
      const step = host.step(person.id);
      person.steps.push(step);
      if (step.kind === "play" && step.roomId !== person.roomId) enter(person, step).catch(() => (person.roomId = ""));
      const value = step.kind === "ask" ? script.answer(step.prompt) : undefined;
      if (value !== undefined) host.reply(person.id, (step as any).prompt.id, value);
    }
  }, 200);
  undo.push(async () => {
    clearInterval(polling);
    await time.wait(study.stop());
    await time.stop();
    folder.release();
  });
  const command = (type, more = {}) => time.wait(agent.command({ type, group: "g001", ...more } as any));
  const playing = (trial?) =>
    time.until(
      () => host.run?.room.state.phase === "playing" && (!trial || host.run.stored.id.endsWith(trial)),
      200_000,
    );
  const finished = () => time.until(() => host.group.closed, 400_000);
  return {
    dir,
    time,
    study,
    host,
    agent,
    people,
    script,
    command,
    playing,
    finished,
    trials: () => readStudy(dir).trials,
  };
}
