// The tests that wait for browsers, sockets or servers in real time. They are idle for much of it, so two run at once.
import shared from "../../.mocharc.json" with { type: "json" };

export default {
  ...shared,
  parallel: true,
  jobs: 2,
  // The longest files come first, so that both workers end together. Mocha does not expand braces here.
  spec: [
    "test/browser/*.test.ts",
    "test/**/sockets.test.ts",
    "test/hostile/process.test.ts",
    "test/load/run.test.ts",
    "test/load/command.test.ts",
    "test/study/run/server.test.ts",
    "test/datagrams/webrtc.test.ts",
    "test/load/redis.test.ts",
    "test/hostile/study.test.ts",
    "test/study/run/console.test.ts",
    "test/rooms/game-path.test.ts",
    "test/cli/serve.test.ts",
  ],
};
