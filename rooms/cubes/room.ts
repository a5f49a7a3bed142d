import { z } from "zod";
import { avatarTrack, type Sample, SCHEMES, sharesOf, tipOfAvatar, type Vec3 } from "../../api/schema.ts";
import { type GameRoomConfig, type Player, REFERENCE, SCORED, ScoredRoom, type TrialFields } from "../../api/server.ts";
import { Cube, missM } from "./rules/cube.ts";
import { Trail } from "./rules/evidence.ts";
import { LEAD_IN_S, targetOf, TARGETS } from "./rules/layout.ts";
import { CubesState, cubeTrack, roundTrack, servedTracks } from "./state.ts";

const CUBES: GameRoomConfig = {
  seats: { min: 2, max: servedTracks.length, usual: 2 },
  netcodes: {
    adaptive: { scheme: "playout", samplesPerFrame: 4 },
    reference: { ...REFERENCE, scheme: "server-ordering" },
  },
  otherSchemes: SCORED.otherSchemes,
  rules: z.strictObject({}),
  // The paper's conditions are 10 ms apart. Fair claims are timed on the screen, and need no such rate.
  tickHz: 120,
  tracks: [cubeTrack],
  countdownS: LEAD_IN_S,
  limitS: SCORED.limitS,
};

/** The server's own cube and the tip that moves it, for when it simulates; otherwise its check on the player's cube. */
interface Place {
  cube: Cube;
  tip?: Vec3;
  trail: Trail;
}

/** Two to four players each lift a cube with a stylus, and race it to one target (Ishibashi and Kaneoka 2005). */
export class CubesRoom extends ScoredRoom<CubesState, object> {
  #places: Place[] = [];
  #round = 0;
  #steppedMs = 0;

  constructor() {
    super(CUBES, new CubesState());
  }

  protected override setUpRoom(): void {
    super.setUpRoom();
    this.motion.on("sample", (player, sample) => this.#hear(player, sample));
    this.motion.on("tick", (nowMs) => this.state.served && this.#simulate(nowMs));
  }

  protected override onConfigure(): void {
    if (!this.trials.running) this.#layOut();
  }

  protected setUpContests(): void {
    this.#layOut();
    if (this.state.served) return;
    const plausible = (player: Player, round: number): boolean => {
      const tips = player.recent(avatarTrack).map(({ value }) => tipOfAvatar(value));
      return this.#places[player.seat - 1]!.trail.reached(targetOf(this.state.seed, round), tips);
    };
    const near = (player: Player, round: number): boolean => {
      const [avatar, { trail }] = [player.avatar(), this.#places[player.seat - 1]!];
      return avatar !== undefined && trail.nears(targetOf(this.state.seed, round), tipOfAvatar(avatar));
    };
    this.open(TARGETS, { plausible, near, fair: this.fair });
  }

  /** The others can still race each other. */
  protected override onSeatEmptied(seat: number): void {
    if (this.motion.players.length < CUBES.seats.min) super.onSeatEmptied(seat);
  }

  protected trialFields(): TrialFields {
    const scores = [...this.state.scores];
    return { scores, shares: sharesOf(scores) };
  }

  #layOut(): void {
    this.state.served = SCHEMES[this.settings.scheme].simulation === "server";
    this.#round = 0;
    this.#places = servedTracks.map((_, i) => ({ cube: new Cube(i + 1), trail: new Trail(i + 1, this.motion.nowMs) }));
  }

  #hear(player: Player, { track, values, timeMs }: Sample): void {
    const place = this.#places[player.seat - 1]!;
    if (track === cubeTrack.id) return place.trail.follow(cubeTrack.unpack(values).position, timeMs);
    if (track !== avatarTrack.id || !this.state.served) return;
    const tip = tipOfAvatar(avatarTrack.unpack(values));
    this.sync.inOrder(player, () => (place.tip = tip));
  }

  #simulate(nowMs: number): void {
    const { motion, state } = this;
    // Its own samples would keep a deserted room at the full rate.
    if (!this.trials.running && motion.players.every(({ away }) => away)) return;
    const cubes = motion.players.map(({ seat }) => {
      const { cube, tip } = this.#places[seat - 1]!;
      cube.step((nowMs - this.#steppedMs) / 1000, tip);
      motion.publish(servedTracks[seat - 1]!, cube, nowMs);
      return { seat, cube };
    });
    this.#steppedMs = nowMs;
    const scoring = state.phase === "playing" && nowMs < this.endAtMs;
    if (scoring) {
      const target = targetOf(state.seed, this.#round);
      const misses = cubes.map(({ seat, cube }) => ({ seat, byM: missM(cube.previous, cube.position, target) }));
      const [nearest] = misses.filter(({ byM }) => byM <= 0).sort((a, b) => a.byM - b.byM);
      if (nearest) {
        this.award(nearest.seat);
        this.#round++;
      }
    }
    motion.publish(roundTrack, { round: scoring ? this.#round : -1 }, nowMs);
  }
}
