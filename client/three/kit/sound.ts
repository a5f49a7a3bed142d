import { Matrix4, type Object3D, Vector3 } from "three";
import type { Vec3 } from "../../../schema/vector.ts";

/** One voice: a wave, or noise through a band filter, that glides between two pitches as it dies away. */
type Voice = [
  wave: OscillatorType | "noise",
  fromHz: number,
  toHz: number,
  lastS: number,
  gain: number,
  afterS?: number,
];

const CUES = {
  click: [["sine", 900, 700, 0.05, 0.2]],
  tick: [["sine", 660, 660, 0.15, 0.3]],
  start: [["sine", 990, 990, 0.5, 0.35]],
  buzzer: [["sawtooth", 196, 185, 0.8, 0.25]],
  catch: [
    ["sine", 220, 90, 0.12, 0.8],
    ["noise", 1500, 600, 0.06, 0.7],
  ],
  throw: [["noise", 500, 1600, 0.3, 0.7]],
  contact: [["triangle", 320, 180, 0.07, 0.5]],
  clang: [
    ["triangle", 523, 515, 0.5, 0.35],
    ["sine", 1370, 1350, 0.3, 0.2],
    ["noise", 900, 300, 0.08, 0.9],
  ],
  crash: [
    ["noise", 900, 150, 0.3, 1.5],
    ["sine", 120, 50, 0.2, 0.7],
  ],
  burst: [
    ["noise", 2600, 400, 0.14, 2],
    ["sine", 300, 60, 0.1, 0.8],
  ],
  ignite: [["noise", 150, 900, 0.7, 1.6]],
  score: [
    ["sine", 784, 784, 0.18, 0.35],
    ["sine", 1175, 1175, 0.35, 0.35, 0.09],
  ],
  win: [523, 659, 784, 1047].map((hz, i): Voice => ["triangle", hz, hz, 0.5, 0.3, i * 0.12]),
} satisfies Record<string, Voice[]>;

const LOOPS = {
  flames: ["noise", 260],
  hiss: ["noise", 4200],
  scrape: ["noise", 1100],
  engine: ["sawtooth", 90],
} as const;

type Cue = keyof typeof CUES;
type LoopName = keyof typeof LOOPS;

export interface Loop {
  /** Call it in every frame. A `gain` of 0 is silence, and `pitch` multiplies the loop's own. */
  set(gain: number, at?: Vec3, pitch?: number): void;
  stop(): void;
}

/** A loop follows its source this often, which the ear cannot tell from every frame. */
const FOLLOW_S = 0.05;
/**
 * A chain that has fallen silent serves again for a sound from within about 20° of its last. From further round, the
 * start of the new one would be heard in the old place.
 */
const SAME_WAY = Math.cos(0.35);
const MOST_IDLE = 24;
const heard = new Vector3();
const toHead = new Matrix4();

/** Synthesised sound, placed round the listener's head. It is silent until `unlock`, as browsers require. */
export class Sound {
  muted = false;
  #wanted = false;
  #audio: { context: AudioContext; noise: AudioBuffer } | undefined;
  #head: Object3D | undefined;
  /** Making a chain costs many times what playing through one does. */
  readonly #idle: Chain[] = [];
  readonly #loops = new Set<Loop>();

  /** Call it from a click or a key press. */
  unlock(): void {
    this.#wanted = true;
    if (this.#audio) return void this.#audio.context.resume();
    const context = new AudioContext();
    // Safari stops a context by itself when its window hides behind a session.
    context.onstatechange = () => this.#wanted && context.state !== "running" && void context.resume();
    const noise = context.createBuffer(1, 2 * context.sampleRate, context.sampleRate);
    noise.copyToChannel(
      new Float32Array(noise.length).map(() => 2 * Math.random() - 1),
      0,
    );
    this.#audio = { context, noise };
  }

  /** Holds the loops still while no frames come to set them. */
  suspend(): void {
    this.#wanted = false;
    void this.#audio?.context.suspend();
  }

  listenFrom(head: Object3D): void {
    this.#head = head;
  }

  /** Without `at` it is heard in the head. */
  play(cue: Cue, at?: Vec3, loudness = 1): void {
    if (this.#audio?.context.state !== "running" || this.muted) return;
    for (const [wave, fromHz, toHz, lastS, gain, afterS = 0] of CUES[cue] as Voice[]) {
      const { source, pitch, level } = this.#voice(wave, at);
      const startS = source.context.currentTime + afterS;
      pitch.setValueAtTime(fromHz, startS).exponentialRampToValueAtTime(toHz, startS + lastS);
      level.setValueAtTime(0, startS).linearRampToValueAtTime(gain * loudness, startS + 0.005);
      level.exponentialRampToValueAtTime(0.001, startS + lastS);
      source.start(startS);
      source.stop(startS + lastS);
    }
  }

  loop(name: LoopName): Loop {
    const [wave, hz] = LOOPS[name];
    let voice: Sounding | undefined;
    let setS = -Infinity;
    let silent = true;
    const loop: Loop = {
      set: (gain, at, pitch = 1) => {
        if (silent && (gain === 0 || this.muted)) return;
        const nowS = this.#audio?.context.currentTime;
        if (nowS === undefined || nowS - setS < FOLLOW_S) return;
        silent = gain === 0 || this.muted;
        if (!voice) (voice = this.#voice(wave, at, true)).source.start();
        setS = nowS;
        this.#place(voice.chain, at);
        voice.level.setTargetAtTime(this.muted ? 0 : gain * (wave === "noise" ? 0.8 : 0.12), nowS, FOLLOW_S);
        voice.pitch.setTargetAtTime(hz * pitch, nowS, FOLLOW_S);
      },
      stop: () => {
        voice?.source.stop();
        this.#loops.delete(loop);
      },
    };
    this.#loops.add(loop);
    return loop;
  }

  stopLoops(): void {
    for (const loop of this.#loops) loop.stop();
  }

  /** A loop leaves its chain's level and pitch anywhere, so that chain serves for nothing else. */
  #voice(wave: Voice[0], at: Vec3 | undefined, loops = false): Sounding {
    const { context, noise } = this.#audio!;
    const noisy = wave === "noise";
    const way = this.#heard(at).normalize();
    const index = loops ? -1 : this.#idle.findIndex((chain) => chain.noisy === noisy && chain.way.dot(way) > SAME_WAY);
    const chain = index < 0 ? chainOf(context, noisy) : this.#idle.splice(index, 1)[0]!;
    this.#place(chain, at);
    const source = noisy
      ? new AudioBufferSourceNode(context, { buffer: noise, loop: true })
      : new OscillatorNode(context, { type: wave });
    source.connect(chain.filter);
    source.onended = () => {
      source.disconnect();
      if (loops) chain.panner.disconnect();
      else if (this.#idle.push(chain) > MOST_IDLE) this.#idle.shift()!.panner.disconnect();
    };
    return {
      source,
      pitch: (source instanceof OscillatorNode ? source : chain.filter).frequency,
      level: chain.level,
      chain,
    };
  }

  /** Where a point is from the head. It is valid until the next call. */
  #heard(at: Vec3 | undefined): Vector3 {
    if (!at) return heard.set(0, 0, -1);
    return this.#head ? heard.copy(at).applyMatrix4(toHead.copy(this.#head.matrixWorld).invert()) : heard.copy(at);
  }

  #place({ panner, way }: Chain, at: Vec3 | undefined): void {
    const { x, y, z } = this.#heard(at);
    panner.positionX.value = x;
    panner.positionY.value = y;
    panner.positionZ.value = z;
    way.set(x, y, z).normalize();
  }
}

function chainOf(context: AudioContext, noisy: boolean): Chain {
  const filter = new BiquadFilterNode(context, { type: noisy ? "bandpass" : "lowpass", frequency: 1800 });
  const gain = new GainNode(context, { gain: 0 });
  const panner = new PannerNode(context, { panningModel: "HRTF", refDistance: 1.5 });
  filter.connect(gain).connect(panner).connect(context.destination);
  return { noisy, filter, level: gain.gain, panner, way: new Vector3() };
}

/** What a wave or a noise goes through on its way to the ears. */
interface Chain {
  noisy: boolean;
  filter: BiquadFilterNode;
  level: AudioParam;
  panner: PannerNode;
  /** The direction from the head in which it was last heard. */
  way: Vector3;
}

interface Sounding {
  source: AudioScheduledSourceNode;
  pitch: AudioParam;
  level: AudioParam;
  chain: Chain;
}
