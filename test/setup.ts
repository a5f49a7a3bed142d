// The SDK announces each reconnect, which would bury the tests' own output.
const { info } = console;
console.info = (...words) => String(words[0]).startsWith("[Colyseus reconnection]") || info(...words);
