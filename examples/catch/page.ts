import { Client } from "@colyseus/sdk";
import { Bodies, rapierPhysics, Session } from "colyseus-lagroom/client";
import { Playspace, sceneryOf } from "colyseus-lagroom/three";
import * as THREE from "three";
import { VRButton } from "three/addons/webxr/VRButton.js";

const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.append(renderer.domElement, VRButton.createButton(renderer));
const camera = new THREE.PerspectiveCamera(66).translateY(1.6).translateZ(5);
(onresize = () => {
  renderer.setSize(innerWidth, innerHeight);
  Object.assign(camera, { aspect: innerWidth / innerHeight }).updateProjectionMatrix();
})();

const paint = (color: string) => new THREE.MeshLambertMaterial({ color });
const floor = new THREE.Mesh(new THREE.CylinderGeometry(8, 8, 1, 64), paint("darkseagreen")).translateY(-0.5);
const table = new THREE.Mesh(new THREE.BoxGeometry(0.6, 0.8, 0.6), paint("tan")).translateY(0.4);
const scene = new THREE.Scene().add(floor, table, new THREE.HemisphereLight("white", "dimgray", 3));
scene.background = new THREE.Color("lightblue");

const watch = new URLSearchParams(location.search).has("watch");
const shapes = { ball: { form: 0.1, restitution: 0.5 } };
const physics = watch ? undefined : await rapierPhysics({ scenery: sceneryOf(scene), shapes });
const session = await Session.open(await new Client(location.origin).joinOrCreate("catch"));
const bodies = new Bodies(session, physics);
const space = new Playspace(session, { renderer, scene, camera, bodies, shapes, watch });
renderer.setAnimationLoop(() => {
  space.frame();
  renderer.render(scene, camera);
});
