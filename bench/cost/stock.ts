// The fire room's traffic in stock Colyseus, written as its docs teach: poses in the state, and the thrown body in a
// Rapier world on the server. They have none of the fire room's rules, and check nothing.
import { type Client, Room } from "@colyseus/core";
import { type FieldBuilder, schema, t } from "@colyseus/schema";
import { loadRapier } from "../../core/rapier.ts";
import { EXTINGUISHER, STAND } from "../../rooms/fire/rules/layout.ts";
import type { Vec3 } from "../../schema/vector.ts";
import { recordOf } from "../../loadtest/load/tally.ts";
import { AXES, copyPose, type FlatAvatar, flatten, INPUT_FIELDS, STOCK_HZ, unflatten } from "./flat.ts";

const rapier = await loadRapier();

type NumberField = (axis: string) => FieldBuilder<number>;
const float: NumberField = () => t.float32();
const quantized: NumberField = (axis) =>
  t.quantized(axis.startsWith("q") ? { min: -1, max: 1 } : { min: -16, max: 16 });

function roomOf(field: NumberField, name: string) {
  const Pose = schema(recordOf(AXES, field), `${name}Pose`);
  const Player = schema(
    { seat: t.uint8(), buttons: t.uint8(), head: t.ref(Pose), left: t.ref(Pose), right: t.ref(Pose) },
    `${name}Player`,
  );
  const State = schema({ players: t.map(Player), body: t.ref(Pose), holder: t.string() }, `${name}State`);

  return class extends Room {
    override state = new State();
    override patchRate = 1000 / STOCK_HZ;
    readonly world = new rapier.World({ x: 0, y: -9.81, z: 0 });
    readonly body = this.world.createRigidBody(
      rapier.RigidBodyDesc.dynamic()
        .setTranslation(STAND.position.x, STAND.position.y, STAND.position.z)
        .setAngularDamping(2),
    );

    override onCreate(): void {
      const { world, body, state } = this;
      world.createCollider(rapier.ColliderDesc.cuboid(20, 0.1, 20).setTranslation(0, -0.1, 0));
      world.createCollider(rapier.ColliderDesc.cylinder(EXTINGUISHER.heightM / 2, EXTINGUISHER.radiusM), body);
      this.onMessage("grab", (client) => {
        state.holder = client.sessionId;
        body.setBodyType(rapier.RigidBodyType.KinematicPositionBased, true);
      });
      this.onMessage("release", (client, velocity: Vec3) => {
        if (state.holder !== client.sessionId) return;
        state.holder = "";
        body.setBodyType(rapier.RigidBodyType.Dynamic, true);
        body.setLinvel(velocity, true);
      });
    }

    override onJoin(client: Client, { seat }: { seat: number }): void {
      this.state.players.set(client.sessionId, new Player({ seat, buttons: 0 }));
    }

    override onLeave(client: Client): void {
      this.state.players.delete(client.sessionId);
    }

    override onDispose(): void {
      this.world.free();
    }

    step(): void {
      const { body, state } = this;
      const hand = state.players.get(state.holder)?.right;
      if (hand?.qw !== undefined) {
        const { position, rotation } = unflatten(hand);
        body.setNextKinematicTranslation(position);
        body.setNextKinematicRotation(rotation);
      }
      this.world.step();
      copyPose(state.body, flatten({ position: body.translation(), rotation: body.rotation() }));
    }
  };
}

/** Object messages, float32 fields, and a simulation interval. */
class PlainRoom extends roomOf(float, "Plain") {
  override onCreate(): void {
    super.onCreate();
    this.onMessage("pose", (client, avatar: FlatAvatar) => {
      const player = this.state.players.get(client.sessionId)!;
      copyPose(player.head, avatar.head);
      copyPose(player.left, avatar.left);
      copyPose(player.right, avatar.right);
      player.buttons = avatar.buttons;
    });
    this.setSimulationInterval(() => this.step());
  }
}

const Input = schema(
  { ...Object.fromEntries(INPUT_FIELDS.map(({ name, axis }) => [name, quantized(axis)])), buttons: t.uint8() },
  "CompactInput",
);

/** `defineInput`, 16-bit fields, and a fixed timestep. */
class CompactRoom extends roomOf(quantized, "Compact") {
  override inputs = this.defineInput(Input);

  override onCreate(): void {
    super.onCreate();
    const tick = (): void => {
      this.state.players.forEach((player, sessionId) => {
        // A pose replaces the ones before it.
        const input = this.inputs.get(sessionId).drain().at(-1) as Record<string, number> | undefined;
        if (!input) return;
        for (const { part, axis, name } of INPUT_FIELDS) player[part][axis] = input[name]!;
        player.buttons = input.buttons!;
      });
      this.step();
      this.step();
    };
    this.setFixedTimestep(tick, STOCK_HZ, { subSteps: 2 });
  }
}

export const STOCK_ROOMS: Record<"plain" | "compact", new () => Room> = { plain: PlainRoom, compact: CompactRoom };
