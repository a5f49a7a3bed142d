import { Client } from "@colyseus/sdk";
import { Bodies, rapierPhysics, Session } from "colyseus-lagroom/client";
import { impairmentPanel } from "colyseus-lagroom/panel";
import { Playspace, roomShell, vrButton } from "colyseus-lagroom/three";
import { PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { world } from "../src/world.ts";

const watch = new URLSearchParams(location.search).has("watch");
const physics = watch ? undefined : await rapierPhysics(world);
const session = await Session.open(await new Client(location.origin).joinOrCreate("my_room"));
impairmentPanel(session.room);

const renderer = new WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement, vrButton(renderer));
const scene = new Scene().add(roomShell({ furnished: false }));
const camera = new PerspectiveCamera(70).translateY(1.6).translateZ(3.5);
function resize(): void {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", resize);
resize();

const bodies = new Bodies(session, physics);
const space = new Playspace(session, { renderer, scene, camera, bodies, shapes: world.shapes, watch });
renderer.setAnimationLoop((nowMs) => {
  space.frame(nowMs);
  renderer.render(scene, camera);
});
