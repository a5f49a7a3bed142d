import { type Presence, subscribeIPC } from "@colyseus/core";
import { requirePart } from "./missing.ts";

type Subscriber = Parameters<Presence["subscribe"]>[1];

/** Colyseus's `subscribeIPC`, with an undo. Colyseus does not return its subscriber, so that is noted on its way in. */
export async function answerRequests(
  presence: Presence,
  channel: string,
  answer: Parameters<typeof subscribeIPC>[2],
): Promise<() => Promise<void>> {
  let subscriber: Subscriber | undefined;
  const noting: Pick<Presence, "publish" | "subscribe"> = {
    publish: (topic, data) => presence.publish(topic, data),
    subscribe: (topic, callback) => presence.subscribe(topic, (subscriber = callback)),
  };
  await subscribeIPC(noting as Presence, channel, answer);
  requirePart(subscriber, "a subscribeIPC that subscribes to the presence");
  return async () => void (await presence.unsubscribe(channel, subscriber));
}
