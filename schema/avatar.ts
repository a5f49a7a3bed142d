import { type Hints, hintsTrack, isResting, jumpsOf, type Part } from "./hints.ts";
import { blendPoses, type Pose } from "./pose.ts";
import type { Sample } from "./stream.ts";
import type { Track } from "./track.ts";
import { type Avatar, avatarTrack } from "./tracks.ts";

export interface AvatarSample extends Avatar, Hints {}

/** Where the hints start among a sample's numbers. The first is `marks`. */
const HINTS_AT = avatarTrack.size - hintsTrack.size;

/** `avatarTrack` with its hints, as clients write and read it. Blending does not join poses across a jump. */
export const avatarSampleTrack: Track<AvatarSample> = {
  ...avatarTrack,
  pack: (sample) => [...avatarTrack.pack(sample).slice(0, HINTS_AT), ...hintsTrack.pack(sample)],
  unpack(packed) {
    const { head, left, right, buttons } = avatarTrack.unpack(packed);
    const { marks, leftVelocity, rightVelocity } = hintsTrack.unpack(Array.prototype.slice.call(packed, HINTS_AT));
    return { head, left, right, buttons, marks, leftVelocity, rightVelocity };
  },
  blend(a, b, k) {
    const nearer = k < 1 ? a : b;
    const blend = (part: Part): Pose =>
      jumpsOf(a.marks, part) === jumpsOf(b.marks, part) ? blendPoses(a[part], b[part], k) : nearer[part];
    return { ...nearer, head: blend("head"), left: blend("left"), right: blend("right") };
  },
};

/** Whether a sample says that the next from its sender may be `REST_MS` away. */
export const announcesRest = ({ track, values }: Sample): boolean =>
  track === avatarTrack.id && isResting(values[HINTS_AT]!);
