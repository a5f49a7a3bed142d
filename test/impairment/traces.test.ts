import assert from "node:assert/strict";
import { existsSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mock } from "node:test";
import { fileURLToPath } from "node:url";
import { presetsCommand } from "../../cli/presets.ts";
import { traceCommand } from "../../cli/trace.ts";
import { MAX_TRACE_BYTES } from "../../impairment/files.ts";
import { linkFromText, parseLink, parseTrace, readTrace } from "../../impairment/index.ts";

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
    [
      "irtt's labels and units",
      [
        "[192.0.2.1:2112] [Connected] connection established",
        "seq=1 rtt=512µs rd=200µs sd=312µs ipdv=n/a",
        "seq=2 rtt=1.2s rd=600ms sd=600ms ipdv=1.19s",
        "seq=4 rd=20ms rtt=50ms sd=30ms ipdv=7ms",
        "  packets sent/received: 6/3 (50.00% loss)",
      ],
      [null, 0.512, 1200, null, 50, null],
    ],
    [
      "fping's lines",
      [
        "::1 : [0], timed out (NaN avg, 100% loss)",
        "::1 : [1], 64 bytes, 27.5 ms (27.5 avg, 50% loss)",
        "::1 : [3], 64 bytes, 30 ms (28.7 avg, 50% loss)",
        "::1 : xmt/rcv/%loss = 5/2/60%, min/avg/max = 27.5/28.7/30.0",
      ],
      [null, 27.5, null, 30, null],
    ],
    [
      "an old fping, whose first and last losses show only in its closing list",
      [
        "::1 : [1], 84 bytes, 27.5 ms (27.5 avg, 50% loss)",
        "::1 : [2], 84 bytes, 30.0 ms (28.7 avg, 33% loss)",
        "",
        "::1 : - 27.50 30.00 - -",
        "::1 : [2], 84 bytes, 40.0 ms (40.0 avg, 66% loss)",
        "::1 : xmt/rcv/%loss = 4/1/75%, min/avg/max = 40.0/40.0/40.0",
      ],
      [null, 27.5, 30, null, null, null, null, 40, null],
    ],
    ["fping's list", ["host.example : 27.5 - 30.0"], [27.5, null, 30]],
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

  describe("with a time on each line", () => {
    const START = Date.UTC(2030, 2, 4, 23, 59, 55);
    const iso = (ms) => new Date(START + ms).toISOString();
    const clock = (ms) => iso(ms).slice(11, 23);
    const stamps = {
      "a date in brackets": (line, ms) => `[${iso(ms).slice(0, 10)} ${clock(ms)}] ${line}`,
      "an ISO date": (line, ms) => `${iso(ms).replace("Z", "+01:00")} ${line}`,
      "a time of day": (line, ms) => `${clock(ms)} ${line}`,
      "date's words": (line, ms) => `Mon Mar  4 ${clock(ms).slice(0, 8)} CET 2030: ${line}`,
      "a logger's words": (line, ms) => `Mar 04 ${clock(ms)} laptop ping[71]: ${line}`,
      "a 12-hour clock": (line, ms) =>
        `3/4/2030 ${new Date(START + ms).toLocaleTimeString("en-US", { timeZone: "UTC" })} - ${line}`,
      "a decimal comma": (line, ms) => `04.03.2030 ${clock(ms).replace(".", ",")} ${line}`,
      "no colons": (line, ms) => `${iso(ms).slice(0, 19).replace(/[-:]/g, "")}: ${line}`,
      "colons throughout": (line, ms) => `${iso(ms).slice(0, 10)}:${clock(ms).replace(".", ":")}:${line}`,
      "points for colons": (line, ms) => `${clock(ms).slice(0, 8).replaceAll(":", ".")} ${line}`,
      "date's Japanese": (line, ms) =>
        `2030年  3月  4日 月曜日 ${clock(ms).replace(/:(..):(..).*/, "時$1分$2秒")} JST: ${line}`,
      "a comma after it": (line, ms) => `${clock(ms).slice(0, 8)},${line}`,
      "Unix seconds": (line, ms) => `${((START + ms) / 1000).toFixed(3)} ${line}`,
      "Unix milliseconds": (line, ms) => `${START + ms}: ${line}`,
      "a date at the end": (line, ms) => `${line} - ${iso(ms).slice(0, 10)} ${clock(ms)}`,
    };
    const linux = [
      [LINUX, 0],
      ...[2, 3, 5, 6].map((seq) => [reply(seq, 10 * seq), 2000 * (seq - 1) + 10 * seq]),
      ["7 packets transmitted, 4 received, 42% packet loss", 14_000],
    ];
    // Windows waits for each lost ping, so its pings are not evenly spaced.
    const answer = "Reply from 2001:db8::12:34:56: time=20ms";
    const windows = [
      ["", 0],
      ["Pinging 2001:db8::12:34:56 with 32 bytes of data:", 0],
      ...[20, 1020].map((ms) => [answer, ms]),
      ["Request timed out.", 6000],
      ...[7020, 8020].map((ms) => [answer, ms]),
    ];
    for (const [name, stamp] of Object.entries(stamps)) {
      it(`reads the speed and the loss from ${name}`, () => {
        const read = (log) => parseTrace(log.map(([line, ms]) => stamp(line, ms)).join("\n"));
        assert.deepEqual(rtts(read(linux)), [null, 20, 30, null, 50, 60, null]);
        assert.deepEqual(read(linux).trace.timesMs, [0, 2000, 4000, 6000, 8000, 10_000, 12_000]);
        assert.deepEqual(rtts(read(windows)), [20, 20, null, 20, 20]);
        assert.deepEqual(read(windows).trace.timesMs, [0, 1000, 4000, 7000, 8000]);
      });
    }

    it("finds five pings a second from whole seconds", () => {
      const lines = Array.from({ length: 40 }, (_, i) => `${clock(650 + 200 * i).slice(0, 8)} ${reply(i + 1, 20)}`);
      assert.equal((parseTrace(lines.join("\n")).trace as any).periodMs, 8000);
    });

    it("takes a date on a line of its own for the ping after it", () => {
      const lines = [0, 5000, 10_000].flatMap((ms) => [
        `Mon Mar  4 ${clock(ms).slice(0, 8)} UTC 2030`,
        LINUX,
        reply(1, 20),
      ]);
      assert.deepEqual(parseTrace(lines.join("\n")).trace.timesMs, [0, 5000, 10_000]);
    });
  });

  it("reads the column that the user names", () => {
    const path = save("two.csv", "time_s,Router RTT (ms),Server RTT (ms),gateway\n0,2,40,7\n1,4,60,9");
    assert.throws(() => readTrace(path), /could each be the delay. Name one, with --column/);
    assert.deepEqual(rtts(readTrace(path, { column: "server rtt (ms)" })), [40, 60]);
    assert.deepEqual(rtts(linkFromText(`${path}#gateway`)), [7, 9]);
    assert.match(printed(traceCommand, path, "--column", "gateway"), /median 8 ms[^]*two\.csv#gateway/);
    traceCommand.setOptionValue("column", undefined);
    assert.throws(() => readTrace(path, { column: "modem" }), /no column "modem". Its header is "time_s,Router/);
    assert.throws(() => readTrace(path, { colum: "gateway" }), /colum/);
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
    "line breaks in quoted cells": 'time_ms,"rtt\n(ms)",note\n0,20.5,"a ""b"",\n\n7,8"\n500,,\n1000,1200,"c\nd"',
    "notes that quote ping": "time_ms,rtt_ms,note\n0,20.5,ttl=57\n500,,no answer for icmp_seq=2\n1000,1200,",
    "a drop rate, and a stale delay beside it":
      "time_ms,ping_drop_rate,ping_latency_ms,ping_jitter_ms\n0,0,20.5,1\n500,1.0,20.5,1\n1000,0.2,1200,1",
    "a spreadsheet's dates": "time,rtt\n47556.3854166667,20.5\n47556.3854224537,\n47556.3854282407,1200",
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
    ['time,rtt,note\n0,20,"a\nb"\n1,abc,', /Line 4: the delay is "abc"/],
    ['time,rtt,note\n0,20,"a\n1,30,\n2,40,"b', /Line 2: a quote is not closed/],
    ["time,ping_loss\n0,0\n1,1", /"ping_loss" does not seem to be a delay/],
    ["seq=1 up=3ms down=4ms", /Line 1: any of "up", "down" could be the round trip/],
    ["a : [0], 64 bytes, 2 ms\nb : [0], 64 bytes, 9 ms", /both "a" and "b"/],
    [`${LINUX}\n5 packets transmitted, 5 received, 0% packet loss`, /only a summary/],
    ["HOST: a  Loss%   Snt   Last\n 1.|-- b 0.0% 10 0.7", /mtr report.*no samples/],
    ['"1","0.0","a","b","ICMP","98","Echo (ping) request  id=0x1, seq=1/256, ttl=64"', /packet capture/],
    ['"No.","Time","Source","Destination","Protocol"\n"1","0.0","a","b","TCP"', /packet capture/],
    ["time,rtt\n", /a header, but no rows/],
    ["time_ms;rtt\n0;20\n1.000;30", /Line 3: .*decimals or thousands/],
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
    assert.deepEqual(linkFromText(save("LTE.UP", "5\n10\n")), { up: { trace } });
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
      "irtt.txt": { format: "ping", replies: 10, lost: 0, medianRttMs: 50.295 },
      "ping-dated.txt": { format: "ping", replies: 8, lost: 2, medianRttMs: 42.15 },
      "fping.txt": { format: "ping", replies: 5, lost: 1, medianRttMs: 28 },
      "dish-history.csv": { format: "table", replies: 5, lost: 1, medianRttMs: 28 },
      "table-quoted-break.csv": { format: "table", replies: 4, lost: 0, medianRttMs: 28.5 },
      "cicv5g-urban-n78-v30-run01.txt": { format: "table", replies: 4296, lost: 0, medianRttMs: 16 },
      "mahimahi-ATT-LTE-driving-2016.down": { format: "mahimahi", chances: 45604, meanKbps: 4560, longestGapMs: 1123 },
      "mahimahi-ATT-LTE-driving-2016.up": { format: "mahimahi", chances: 19101, meanKbps: 1910, longestGapMs: 4061 },
    };
    for (const [name, expected] of Object.entries(answers)) {
      it(`agrees with the published figures of ${name}`, () => {
        assert.deepEqual(JSON.parse(printed(traceCommand, join(PUBLIC, name), "--json")), expected);
      });
    }
    it("replays the dated log at its own speed", () => {
      assert.equal((readTrace(join(PUBLIC, "ping-dated.txt")).trace as any).periodMs, 2500);
    });
    it("refuses a real log with no replies", () => {
      assert.throws(() => readTrace(join(PUBLIC, "ping-macos-unreachable.txt")), /no replies/);
    });
  }
});
