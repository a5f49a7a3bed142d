/** Holds back what `emitter[method]` is given, until the returned function is called. */
export function holdBack(emitter, method) {
  const [original, held] = [emitter[method], []];
  // The SDK reuses its buffer, so bytes are copied.
  emitter[method] = (...args) => held.push(args.map((arg) => (arg instanceof Uint8Array ? Uint8Array.from(arg) : arg)));
  return () => {
    emitter[method] = original;
    for (const args of held) emitter[method](...args);
  };
}

/** Time passes with no timer run, and then the room's timers run before any message is read. */
export async function stall(time, ms, players) {
  const releases = players.map(({ session }) => holdBack(session.room.connection, "send"));
  (setTimeout as any).clock.jump(ms);
  await time.advance(60);
  for (const release of releases) release();
}
