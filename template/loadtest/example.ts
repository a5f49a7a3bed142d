// In each room two scripted players throw the ball to and fro. The report counts each throw as a trial.
import { rapierPhysics } from "colyseus-lagroom/client";
import { type BotScript, ScriptedPlayer } from "colyseus-lagroom/loadtest";
import { world } from "../src/world.ts";

export { rooms } from "../src/app.config.ts";
export const clients = 2;

const physics = await rapierPhysics(world);

const play: BotScript = async (room, bot) => {
  const player = await ScriptedPlayer.open(room, { physics, seed: bot.random.uniform() });
  const partner = player.seat === 1 ? 2 : 1;
  if (player.seat === 2) await player.grab("ball");

  bot.repeat(async () => {
    await player.until(() => player.body("ball")?.holder && player.session.avatar(partner));
    if (player.holding()) return player.throw(partner);
    try {
      await player.catch("ball");
      bot.count("completed");
    } catch {
      bot.count("drops");
      await player.grab("ball");
    }
    bot.count("trials");
  });
};

export default play;
