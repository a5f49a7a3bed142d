import { Bodies, rapierPhysics, Session } from "colyseus-lagroom/client";
import { Quat, vec, type Vec3 } from "colyseus-lagroom/schema";
import { Client } from "colyseus.js";
import * as THREE from "three";

const physics = await rapierPhysics({
  boxes: [{ min: vec(-20, -1, -20), max: vec(20, 0, 20) }],
  shapes: { ball: { form: 0.12, massKg: 2, spinDamping: 4 }, block: { form: vec(0.2, 0.2, 0.2), massKg: 0.3 } },
});
const session = await Session.open(await new Client(location.origin).joinOrCreate("blocks"));
const bodies = new Bodies(session, physics);

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(45, innerWidth / innerHeight);
camera.position.set(1, 1.6, 3.2);
camera.lookAt(0, 0.2, 0);
const paint = (color: string) => new THREE.MeshStandardMaterial({ color });
const sun = new THREE.DirectionalLight("white", 2).translateX(1).translateZ(2);
const floor = new THREE.Mesh(new THREE.CircleGeometry(3, 64).rotateX(-Math.PI / 2), paint("lightsteelblue"));
const scene = new THREE.Scene().add(new THREE.HemisphereLight("white", "gray", 1.5), sun, floor);
scene.background = new THREE.Color("aliceblue");

const meshes = new Map<string, THREE.Mesh>();
function meshOf(id: string, kind: string): THREE.Mesh {
  if (!meshes.has(id)) {
    const shape = kind === "ball" ? new THREE.SphereGeometry(0.12) : new THREE.BoxGeometry(0.2, 0.2, 0.2);
    meshes.set(id, new THREE.Mesh(shape, paint(kind === "ball" ? "tomato" : "tan")));
    scene.add(meshes.get(id)!);
  }
  return meshes.get(id)!;
}

// The pointer is the hand: it closes on what it presses, and drags it at that height.
const ray = new THREE.Raycaster();
const hand = new THREE.Vector3(0, 1, 2);
let grip = false;
function aim({ clientX, clientY }: PointerEvent): THREE.Ray {
  ray.setFromCamera(new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), camera);
  return ray.ray;
}
onpointerdown = (event) => {
  aim(event);
  const [hit] = ray.intersectObjects([...meshes.values()]);
  if (hit) hand.copy(hit.point);
  grip = hit !== undefined;
};
onpointermove = (event) =>
  grip && aim(event).intersectPlane(new THREE.Plane(new THREE.Vector3(0, 1, 0), -hand.y), hand);
onpointerup = () => (grip = false);

const at = ({ x, y, z }: Vec3) => ({ position: vec(x, y, z), rotation: Quat.IDENTITY });
renderer.setAnimationLoop((nowMs) => {
  const input = { head: at(camera.position), left: { pose: at(camera.position) }, right: { pose: at(hand), grip } };
  session.begin(nowMs, input);
  for (const { id, kind, pose } of bodies.update(input)) {
    meshOf(id, kind).position.copy(pose.position);
    meshOf(id, kind).quaternion.copy(pose.rotation);
  }
  session.end();
  renderer.render(scene, camera);
});
