import { Canvas } from "@react-three/fiber";
import { createXRStore, XR } from "@react-three/xr";
import { vec } from "colyseus-lagroom/schema";
import { type ReactNode, StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";
import { PerspectiveCamera } from "three";
import { Player } from "./player.tsx";
import { useBodies } from "./use-bodies.ts";

const world = {
  boxes: [
    { min: vec(-10, -1, -10), max: vec(10, 0, 10) },
    { min: vec(-0.3, 0, -0.3), max: vec(0.3, 0.8, 0.3) },
  ],
  shapes: { ball: { form: 0.1, restitution: 0.6 } },
};
const camera = new PerspectiveCamera(70);
// Lagroom reads and draws the controllers. The store would still fetch their layouts from a CDN, so it is given an empty one.
const baseAssetPath = new URL("controllers/", location.href).href;
const xr = createXRStore({ hand: false, controller: false, emulate: false, offerSession: false, baseAssetPath });

function Game({ onLeave }: { onLeave(): void }): ReactNode {
  const { bodies, error } = useBodies("table", world);
  return (
    <>
      <Canvas camera={camera}>
        <XR store={xr}>
          <color attach="background" args={["aliceblue"]} />
          <hemisphereLight args={["white", "gray", 1.5]} />
          <directionalLight position={[1, 3, 2]} intensity={2} />
          <mesh rotation-x={-Math.PI / 2}>
            <planeGeometry args={[20, 20]} />
            <meshStandardMaterial color="lightsteelblue" />
          </mesh>
          <mesh position-y={0.4}>
            <boxGeometry args={[0.6, 0.8, 0.6]} />
            <meshStandardMaterial color="tan" />
          </mesh>
          {bodies && <Player bodies={bodies} shapes={world.shapes} camera={camera} />}
        </XR>
      </Canvas>
      <nav>
        <button onClick={onLeave}>Leave</button>
        <button onClick={() => xr.enterVR().catch((why: Error) => alert(why.message))}>Enter VR</button>
        {error?.message ?? (bodies ? `You are in seat ${bodies.session.seat}.` : "Joining…")}
      </nav>
    </>
  );
}

function App(): ReactNode {
  const [playing, setPlaying] = useState(true);
  if (playing) return <Game onLeave={() => setPlaying(false)} />;
  return (
    <nav>
      <button onClick={() => setPlaying(true)}>Join</button>
    </nav>
  );
}

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
