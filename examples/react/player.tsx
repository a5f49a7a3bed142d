import { useFrame, useThree } from "@react-three/fiber";
import { XROrigin } from "@react-three/xr";
import type { Bodies, RapierScene } from "colyseus-lagroom/client";
import { Playspace } from "colyseus-lagroom/three";
import { type ReactNode, useEffect, useRef } from "react";
import type { Camera, Group } from "three";

interface Props {
  bodies: Bodies;
  shapes: RapierScene["shapes"];
  /** The screen's camera. React Three Fiber's own is swapped for the headset's in VR. */
  camera: Camera;
}

/** One's own player, by any device, and the room's avatars and bodies. */
export function Player({ bodies, shapes, camera }: Props): ReactNode {
  const renderer = useThree(({ gl }) => gl);
  const scene = useThree(({ scene }) => scene);
  const rig = useRef<Group>(null);
  const space = useRef<Playspace>(undefined);

  useEffect(() => {
    space.current = new Playspace(bodies.session, { renderer, scene, camera, bodies, shapes, rig: rig.current! });
    return () => space.current?.dispose();
  }, [bodies, shapes, renderer, scene, camera]);
  useFrame(() => space.current?.frame());

  return <XROrigin ref={rig} />;
}
