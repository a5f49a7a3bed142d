import { Client, type Room } from "@colyseus/sdk";
import { Bodies, rapierPhysics, type RapierScene, Session } from "colyseus-lagroom/client";
import { useEffect, useState } from "react";

/** Joins a room for as long as the component is mounted. `world` must be the same object in each render. */
export function useBodies(roomName: string, world: RapierScene): { bodies?: Bodies; error?: Error } {
  const [result, setResult] = useState<{ bodies?: Bodies; error?: Error }>({});

  useEffect(() => {
    let mounted = true;
    let room: Room | undefined;
    let session: Session | undefined;

    async function join(): Promise<void> {
      // Strict Mode has undone its trial mount by the time that this resolves, so that mount never takes a seat.
      const physics = await rapierPhysics(world);
      if (mounted) room = await new Client(location.origin).joinOrCreate(roomName);
      if (mounted) session = await Session.open(room!);
      if (mounted) setResult({ bodies: new Bodies(session!, physics) });
      else leave();
    }
    function leave(): void {
      session?.dispose();
      void room?.leave();
      room = session = undefined;
    }

    join().catch((error: Error) => mounted && setResult({ error }));
    return () => {
      mounted = false;
      leave();
      setResult({});
    };
  }, [roomName, world]);

  return result;
}
