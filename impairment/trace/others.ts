import { LagroomError } from "../../core/error.ts";

const CAPTURE = "a packet capture, as from Wireshark or tcpdump. It lists packets, and not the round trip of each ping";

/** What people send in place of a trace. Some of these look enough like one to be misread. */
const OTHERS: [sign: RegExp, what: string][] = [
  [
    /Loss%.{1,20}\bSnt\b|"Loss%":|<Snt>|^\d+\.\|-- |WinMTR statistics/i,
    "an mtr report. That is a summary of each hop, with no samples",
  ],
  [
    /Echo \(ping\) re|ICMP6?,? echo re(quest|ply), id|^\W*No\.\W+Time\W+Source\W+Destination|^\d+ +[\d.]+ +\S+ → \S+ |^\W*frame\.(number|time)/i,
    CAPTURE,
  ],
  [
    /^(traceroute6? to|Tracing route to) /i,
    "a traceroute. That has a few probes of each hop, and no samples over time",
  ],
];

export function refuseOthers(lines: string[]): void {
  const what = OTHERS.find(([sign]) => lines.some((line) => sign.test(line)))?.[1];
  if (what) throw new LagroomError(`It is ${what}. Record one with: ping HOST > ping.txt`);
}
