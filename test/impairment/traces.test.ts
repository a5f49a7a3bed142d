import assert from "node:assert/strict";
import { existsSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mock } from "node:test";
import { fileURLToPath } from "node:url";
import { presetsCommand } from "../../cli/presets.ts";
import { traceCommand } from "../../cli/trace.ts";
import { linkFromText, MAX_TRACE_BYTES, parseLink, parseTrace, readTrace } from "../../impairment/index.ts";

const PUBLIC = fileURLToPath(new URL("../../../shared/data/traces", import.meta.url));

const rtts = ({ trace }: any) => trace.delaysMs.map((ms) => ms && 2 * ms);
const reply = (seq, ms) => `64 bytes from 192.0.2.1: icmp_seq=${seq} ttl=59 time=${ms} ms`;
const LINUX = "PING host (192.0.2.1) 56(84) bytes of data.";

function printed(command, ...args) {
  const log = mock.method(console, "log", () => {});
  try {
    command.parse(args, { from: "user" });
    return log.mock.calls.map((call) => call.arguments[0]).join("\n");
  } finally {
    log.mock.restore();
  }
}

describe("traces", () => {
  let folder;
  before(() => (folder = mkdtempSync(join(tmpdir(), "lagroom-"))));
  after(() => rmSync(folder, { recursive: true }));
  const save = (name, content) => (writeFileSync(join(folder, name), content), join(folder, name));

  describe("of Windows ping", () => {
    // A heading, a reply with # for its time, a lost ping, and the summary's heading.
    const languages = {
      English: [
        "Pinging 192.0.2.1 with 32 bytes of data:",
        "Reply from 192.0.2.1: bytes=32 time#ms TTL=64",
        "Reply from 192.0.2.9: Destination host unreachable.",
        "Ping statistics for 192.0.2.1:",
      ],
      IPv6: [
        "Pinging ::1 with 32 bytes of data:",
        "Reply from ::1: time#ms",
        "General failure.",
        "Ping statistics for ::1:",
      ],
      German: [
        "Ping wird ausgeführt für 192.0.2.1 mit 32 Bytes Daten:",
        "Antwort von 192.0.2.1: Bytes=32 Zeit#ms TTL=64",
        "Zeitüberschreitung der Anforderung.",
        "Ping-Statistik für 192.0.2.1:",
      ],
      French: [
        "Envoi d’une requête 'Ping'  192.0.2.1 avec 32 octets de données\u00a0:",
        "Réponse de 192.0.2.1\u00a0: octets=32 temps# ms TTL=64",
        "Délai d’attente de la demande dépassé.",
        "Statistiques Ping pour 192.0.2.1:",
      ],
      Russian: [
        "Обмен пакетами с 192.0.2.1 по с 32 байтами данных:",
        "Ответ от 192.0.2.1: число байт=32 время#мс TTL=64",
        "Превышен интервал ожидания для запроса.",
        "Статистика Ping для 192.0.2.1:",
      ],
      Japanese: [
        "192.0.2.1 に ping を送信しています 32 バイトのデータ:",
        "192.0.2.1 からの応答: バイト数 =32 時間 #ms TTL=64",
        "要求がタイムアウトしました。",
        "192.0.2.1 の ping 統計:",
      ],
      Chinese: [
        "正在 Ping 192.0.2.1 具有 32 字节的数据:",
        "来自 192.0.2.1 的回复: 字节=32 时间#ms TTL=64",
        "请求超时。",
        "192.0.2.1 的 Ping 统计信息:",
      ],
    };
    for (const [language, [heading, answer, lost, summary]] of Object.entries(languages)) {
      const [first, second, third] = ["=14", "<1", "=1200"].map((time) => answer.replace("#", time));
      const figures = ["    a = 5, b = 3, c = 2", "    (40% d),", "e:", "    f = 0ms, g = 1200ms, h = 400ms"];
      const text = ["Lag again.", "", heading, lost, first, second, lost, third, "", summary, ...figures, "^C"].join(
        "\r\n",
      );
      it(`reads ${language} as UTF-8, as PowerShell saves it, and in an unknown code page`, () => {
        const codePage = Buffer.from(text.replace(/[^\0-\x7f]/g, "\xe0"), "latin1");
        for (const bytes of [text, Buffer.from(`\uFEFF${text}`, "utf16le"), codePage]) {
          assert.deepEqual(rtts(readTrace(save("ping.txt", bytes))), [null, 14, 0.5, null, 1200]);
        }
      });
    }
  });

  const logs: [string, string[], (number | null)[]][] = [
    ["missing numbers", [LINUX, reply(2, 10), reply(5, 20)], [null, 10, null, null, 20]],
    [
      "loss that only the summary shows",
      [LINUX, reply(1, 10), "3 packets transmitted, 1 received, 66.6% packet loss, time 2003ms"],
      [10, null, null],
    ],
    [
      "a late reply and a duplicate",
      [reply(0, 10), "Request timeout for icmp_seq 1", reply(2, 20), reply(1, 1500), `${reply(2, 25)} (DUP!)`],
      [10, 1500, 20],
    ],
    [
      "a decimal comma",
      ["64 Bytes von 192.0.2.1: icmp_seq=1 ttl=59 Zeit=29,6 ms", "От 192.0.2.9 icmp_seq=2 Сеть недоступна"],
      [29.6, null],
    ],
    ["numbers that wrap", [reply(65534, 10), reply(65535, 20), reply(1, 30)], [10, 20, null, 30]],
    [
      "two runs",
      [LINUX, reply(1, 10), reply(2, 20), LINUX, reply(1, 30), reply(2, 40), reply(1, 50)],
      [10, 20, 30, 40, 50],
    ],
    [
      "a log cut at its top",
      [LINUX, reply(900, 10), reply(901, 20), "901 packets transmitted, 901 received, 0% packet loss"],
      [10, 20],
    ],
    [
      "a long outage at its start",
      [LINUX, reply(101, 10), "101 packets transmitted, 1 received, 99% packet loss"],
      [...Array(100).fill(null), 10],
    ],
  ];
  for (const [name, lines, expected] of logs) {
    it(`reads a ping log with ${name}`, () => assert.deepEqual(rtts(parseTrace(lines.join("\n"))), expected));
  }

  it("takes the interval from ping's timestamps", () => {
    const { trace } = parseTrace(`[1700000000.010] ${reply(1, 10)}\n[1700000000.450] ${reply(3, 50)}`);
    assert.deepEqual(trace.timesMs.map(Math.round), [0, 200, 400]);
  });

  it("reads a day of pings", () => {
    const lines = Array.from({ length: 86_400 }, (_, i) => (i % 100 === 50 ? "" : reply((i + 1) % 65536, 20)));
    const { replies, lost, trace }: any = parseTrace([LINUX, ...lines].join("\n"));
    assert.deepEqual([replies, lost, trace.periodMs], [85_536, 864, 86_400_000]);
    assert.deepEqual(parseLink({ trace }), { trace });
  });

  const tables = {
    commas: "time_ms,rtt_ms\n0,20.5\n500,\n1000,1200",
    "semicolons and decimal commas": "Time (s);Delay (ms)\r\n0;20,5\r\n0,5;lost\r\n1;1.200\r\n",
    "a title, empty rows and quotes":
      'Ping times, Tuesday\n\n"RTT","Time"\n,\n"20.5",0\n"timeout",500\n\n"1,200.0",1000',
    "spaces and units": "t (s)   latency (s)\n0   0.0205\n0.5  -\n1   1.2",
    "a row of units": "time\tdelay\ns\tms\n0\t20.5\n0.5\tNaN\n1\t1200",
    "no header": "0 20.5\n500 -1\n1000 1200",
    "one-way delays, newest first": "timeMs,oneWayMs\n1000,600\n500,\n0,10.25",
    "times of day over midnight":
      "date,time,ping\n1/2/24,11:59:59.5 PM,20.5 ms\n2/2/24,12:00:00 AM,\n2/2/24,12:00:00.5 AM,1.2 s",
    "ISO dates": "timestamp,rtt\n2024-03-01T10:00:00Z,20.5\n2024-03-01T11:00:00.5+01:00,\n2024-03-01T10:00:01Z,1200",
    "Unix times": "time,rtt\n1700000000,20.5\n1700000000.5,\n1700000001,1200",
  };
  for (const [name, text] of Object.entries(tables)) {
    it(`reads a table with ${name}`, () => {
      const recording = parseTrace(text);
      assert.deepEqual(
        [recording.trace.timesMs, rtts(recording)],
        [
          [0, 500, 1000],
          [20.5, null, 1200],
        ],
      );
    });
  }

  const unusable: [string, RegExp][] = [
    ["", /empty/],
    ["hello", /not ping output/],
    ["time,rtt\n0,20\n1,abc", /Line 3: the delay is "abc"/],
    ["time,rtt\n0,20\n1,-7", /Line 3: the delay is "-7"/],
    ["time,rtt\n0,20\n1,20,5", /Line 3: it has more than the 2 columns/],
    ["time,rtt\nsoon,20", /Line 2: the time is "soon"/],
    ["time,rtt\n0,90000", /Line 2: .*over the limit/],
    ['time,rtt\n0,20\n1,"1,300"', /Line 3: .*decimals or thousands/],
    ["time;rtt\n0;20\n1;1.300", /Line 3: .*decimals or thousands/],
    ["time,min rtt,max rtt\n0,1,2", /Line 1: .*could each be the delay/],
    ["10\n30\n20", /Line 3: 20 is less than the line before/],
    ["0\n0", /last time is 0/],
    [`${LINUX}\nno answer yet for icmp_seq=1`, /no replies/],
  ];
  for (const [text, message] of unusable) {
    it(`refuses ${JSON.stringify(text)}`, () =>
      assert.throws(() => parseTrace(text), { name: "LagroomError", message }));
  }

  it("refuses a file past the size limit, a folder and a missing file", () => {
    const path = save("big.txt", "");
    truncateSync(path, MAX_TRACE_BYTES + 1);
    assert.throws(() => readTrace(path), /limit of 32 MB/);
    assert.throws(() => readTrace(folder), /not a file/);
    assert.throws(() => linkFromText("missing.txt"), /missing\.txt.*no such file/);
  });

  it("reads each kind of --link", () => {
    const path = save("lte.down", "5\n10\n");
    const trace = { version: 1, kind: "capacity", timesMs: [5, 10] };
    assert.equal(linkFromText("3g"), "3g");
    assert.deepEqual(linkFromText("120"), { delayMs: 120 });
    assert.deepEqual(linkFromText(path), { down: { trace } });
    assert.deepEqual(linkFromText(JSON.stringify({ delayMs: 5, up: { trace: path } })), { delayMs: 5, up: { trace } });
    assert.deepEqual(linkFromText(save("link.json", '\uFEFF{"jitterMs":3}')), { jitterMs: 3 });
    assert.deepEqual(linkFromText(save("beside.json", '{"trace":"lte.down"}')), { trace });
    assert.throws(() => linkFromText("{delayMs: 5}"), /not valid JSON/);
    assert.throws(() => linkFromText("4g"), /Unknown preset "4g"/);
  });

  it("prints a sparkline, JSON, and the presets", () => {
    const path = save("ping.log", [reply(1, 10), reply(2, 70), reply(4, 40)].join("\n"));
    assert.match(printed(traceCommand, path), /3 replies, 1 lost[^]*▂█ ▅\n {2}x /);
    const figures = JSON.parse(printed(traceCommand, path, "--json"));
    assert.deepEqual(figures, { format: "ping", replies: 3, lost: 1, medianRttMs: 40 });
    assert.match(printed(presetsCommand), /lte .*sitespeed\.io[^]*ring-L-D/);
  });

  // Other people's recordings, which are kept outside the project for their licences.
  if (existsSync(PUBLIC)) {
    const answers = {
      "ping-linux-no-answer.txt": { format: "ping", replies: 19, lost: 1, medianRttMs: 34.6 },
      "ping-macos.txt": { format: "ping", replies: 3, lost: 0, medianRttMs: 34.786 },
      "ping-windows-loss.txt": { format: "ping", replies: 9, lost: 1, medianRttMs: 13 },
      "cicv5g-urban-n78-v30-run01.txt": { format: "table", replies: 4296, lost: 0, medianRttMs: 16 },
      "mahimahi-ATT-LTE-driving-2016.down": { format: "mahimahi", chances: 45604, meanKbps: 4560, longestGapMs: 1123 },
      "mahimahi-ATT-LTE-driving-2016.up": { format: "mahimahi", chances: 19101, meanKbps: 1910, longestGapMs: 4061 },
    };
    for (const [name, expected] of Object.entries(answers)) {
      it(`agrees with the published figures of ${name}`, () => {
        assert.deepEqual(JSON.parse(printed(traceCommand, join(PUBLIC, name), "--json")), expected);
      });
    }
    it("refuses a real log with no replies", () => {
      assert.throws(() => readTrace(join(PUBLIC, "ping-macos-unreachable.txt")), /no replies/);
    });
  }
});
