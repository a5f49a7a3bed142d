/** Steps a session's local clock from `atMs` on. With `dayToo` the time of day steps as well, so only the server can tell. */
export function stepClock({ clock }, atMs, byMs, dayToo = false) {
  const [sample, roomMs] = [clock.sample.bind(clock), clock.roomMs.bind(clock)];
  const read = (ms) => (ms > atMs ? ms + byMs : ms);
  let sampling = false;
  clock.roomMs = (ms) => roomMs(sampling ? ms : read(ms));
  clock.sample = (sentMs, answerMs, receivedMs) => {
    sampling = true;
    sample(read(sentMs), answerMs, read(receivedMs));
    sampling = false;
  };
  if (dayToo) clock.dayMs = () => Date.now() + byMs;
}
