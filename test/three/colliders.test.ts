import assert from "node:assert/strict";
import {
  BoxGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  PlaneGeometry,
  SphereGeometry,
  Triangle,
  Vector3,
} from "three";
import { hullOf, Models, sceneryOf } from "../../api/three.ts";
import { rapierPhysics } from "../../client/net/index.ts";
import { ORIGIN, still } from "../../schema/pose.ts";
import { vec } from "../../schema/vector.ts";

const cube = (userData = {}) => Object.assign(new Mesh(new BoxGeometry()), { userData });

/** The height of the scenery's top at each [x, z], or null where there is none. */
async function heights(root, ...spots) {
  const survey = (await rapierPhysics({ scenery: sceneryOf(root), shapes: {} })).survey!();
  const found = spots.map(([x, z]) => survey.cast(vec(x, 50, z), vec(0, -1, 0), 100)?.point.y);
  survey.free();
  return found.map((y) => (y === undefined ? null : Number(y.toFixed(3))));
}

describe("colliders from a Three.js scene", () => {
  for (const collider of ["mesh", "hull", "box"]) {
    it(`follow nested transforms, uneven scales and instances, as a ${collider}`, async () => {
      const posts = new InstancedMesh(new BoxGeometry(), undefined, 3);
      [
        new Matrix4().setPosition(1, 0, 0),
        new Matrix4().setPosition(3, 1, 0),
        new Matrix4().makeScale(0, 0, 0),
      ].forEach((matrix, i) => posts.setMatrixAt(i, matrix));
      const inner = new Group().add(posts).rotateY(Math.PI / 2);
      const outer = Object.assign(new Group().add(inner).translateX(10), { userData: { collider } });
      outer.scale.set(1, 2, 3);
      assert.deepEqual(await heights(outer, [10, -3.1], [10, -9.1], [10, -6], [10, 0]), [1, 3, null, null]);
    });

    it(`make a flat mesh a surface where it is, as a ${collider}`, async () => {
      const ground = new Mesh(new PlaneGeometry(9, 9, 3, 3).rotateX(-Math.PI / 2)).translateY(2);
      const slope = new Mesh(new PlaneGeometry(4, 4)).translateX(20).rotateX(-Math.PI / 4);
      const squashed = cube().translateX(30);
      squashed.scale.y = 0;
      const line = cube().translateX(40);
      line.scale.set(1, 0, 0);
      const far = new Mesh(new PlaneGeometry(4000, 4000, 7, 7)).translateX(3000).rotateX(-Math.PI / 4);
      const triangle = new Mesh(new PlaneGeometry(2, 2).toNonIndexed().rotateX(-Math.PI / 2)).translateX(50);
      (triangle.geometry.getAttribute("position") as any).count = 3;
      const level = new Group().add(ground, slope, squashed, line, far, triangle);
      level.userData = { collider };
      const spots = [
        [4, -4],
        [5, 0],
        [20.1, -1],
        [30.2, 0.1],
        [40, 1],
        [49.5, -0.5],
        [3000, -1],
      ];
      assert.deepEqual(await heights(level, ...spots), [2, null, 1, 0, null, 0, 1]);

      const world = (await rapierPhysics({ scenery: sceneryOf(level), shapes: { ball: { form: 0.1 } } })).createWorld();
      world.put("ball", "ball", still({ ...ORIGIN, position: vec(1, 9, 1) }), "awake");
      for (let i = 0; i < 300; i++) world.step();
      assert.ok(Math.abs(world.read("ball").position.y - 2.1) < 0.01);
      world.free();
    });

    it(`name the node that cannot be a ${collider}`, async () => {
      const inRock = (mesh) => Object.assign(new Group().add(cube(), mesh), { name: "Rock", userData: { collider } });
      const broken = cube();
      broken.geometry.getAttribute("position").array.fill(NaN);
      await assert.rejects(heights(inRock(broken)), /scenery.1 \("Rock"\).form.vertices.\d+ is NaN/);
      await assert.rejects(heights(inRock(cube({ friction: "icy" }))), /"Rock"\).friction is "icy"/);
    });
  }

  it("name a flat look that is asked for its hull", () =>
    assert.throws(() => hullOf(Object.assign(new Mesh(new PlaneGeometry()), { name: "Card" })), /"Card" is flat/));

  it("read quantized positions, and keep a mirrored mesh's fronts outside", async () => {
    const mesh = cube();
    const position = mesh.geometry.getAttribute("position") as any;
    Object.assign(position, { array: Int16Array.from(position.array, (v: number) => v * 65534), normalized: true });
    mesh.scale.set(-1, 1, 1);
    assert.deepEqual(await heights(mesh, [0.9, 0.1]), [1]);
    const { vertices, indices } = sceneryOf(mesh)[0].form as any;
    const triangle = new Triangle(...indices.slice(0, 3).map((i) => new Vector3().fromArray(vertices, 3 * i)));
    assert.ok(triangle.getNormal(new Vector3()).dot(triangle.a) > 0);
  });

  it("take their options from the extras of a node or its parents", () => {
    const icy = Object.assign(new Group().add(cube(), cube({ landing: 0 }), cube({ collider: false }).add(cube())), {
      userData: { friction: 0.1 },
    });
    const read = sceneryOf(icy).map(({ friction, landing }) => [friction, landing]);
    assert.deepEqual(read, [
      [0.1, undefined],
      [0.1, false],
    ]);
    assert.throws(() => sceneryOf(Object.assign(cube({ collider: "convex" }), { name: "Rock" })), /"Rock".*hull/s);
    assert.throws(() => sceneryOf({ scene: icy } as any), /give its `scene`/);
  });

  it("do not take the text “false” for a switch that is on", () =>
    assert.rejects(heights(cube({ landing: "false" })), /landing/));

  it("give a body the hull of its look, at the size that Models draws it", () => {
    const look = new Mesh(new SphereGeometry(1, 8, 4));
    look.scale.set(0.1, 0.3, 0.1);
    const models = new Models({ looks: { egg: look } });
    models.update([{ id: "a", kind: "egg", pose: ORIGIN, mode: "rest", holder: 0 }]);
    for (const object of [look, models.get("a")!.children[0]])
      assert.equal(Math.max(...hullOf(object).map(({ y }) => y)), 0.3);
  });
});
