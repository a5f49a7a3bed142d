// The Haply Inverse3, through the WebSocket protocol of its service. The service lists its devices on connecting, and
// then answers each message with one state.
import { vec, type Vec3 } from "../../../schema/vector.ts";
import type { DriverEvents, DriverLink, ForceDriver } from "./driver.ts";

const SERVICE_URL = "ws://localhost:10001";

interface Entry {
  device_id: string;
  state?: { cursor_position?: Vec3 };
  status?: { calibrated?: boolean; power_supply?: boolean };
}

// The service's axes have z up and y away from the person. Its `basis` setting changed signs between versions.
const fromService = ({ x, y, z }: Vec3): Vec3 => vec(x, z, typeof y === "number" ? -y : NaN);
const toService = ({ x, y, z }: Vec3): Vec3 => vec(x, -z, y);

function troubleWith({ status }: Entry): string | undefined {
  if (status?.power_supply === false) return "The Inverse3 has no power. Plug in its power supply.";
  if (status?.calibrated === false) return "The Inverse3 is not calibrated. Calibrate it in Haply Hub.";
  return undefined;
}

/** Speaks the protocol over a socket that is being opened. */
export function linkInverse3(socket: WebSocket, events: DriverEvents): DriverLink {
  let id: string | undefined;
  let unanswered = 0;
  socket.onclose = () =>
    events.failed(
      id === undefined
        ? `Haply's service does not answer at ${socket.url}. Start Haply Hub on this computer.`
        : "Haply's service has closed the connection. Check that it is running.",
    );
  socket.onmessage = ({ data }) => {
    let entry: Entry | undefined;
    try {
      const { inverse3 = [] } = JSON.parse(data as string) as { inverse3?: Entry[] };
      entry = inverse3.find(({ device_id }) => device_id === (id ?? device_id));
    } catch {
      return events.failed(`What answers at ${socket.url} does not speak the protocol of Haply's service.`);
    }
    const position = entry?.state?.cursor_position;
    if (!entry || !position) return events.failed("Haply's service has no Inverse3. Check the device's USB cable.");
    const trouble = troubleWith(entry);
    if (trouble) return events.failed(trouble);
    id = entry.device_id;
    // A zero that was pushed out of turn has an answer too. Acting on both would leave every later force a turn late.
    unanswered = Math.max(0, unanswered - 1);
    if (unanswered === 0) events.position(fromService(position));
  };
  return {
    push(force) {
      if (id === undefined || socket.readyState !== socket.OPEN) return;
      // Version 3.5 of the service reads `vector` and 3.1 reads `values`. Neither states its version on this socket.
      const vector = toService(force);
      const commands = { set_cursor_force: { vector, values: vector } };
      unanswered++;
      socket.send(JSON.stringify({ inverse3: [{ device_id: id, commands }] }));
    },
    close() {
      socket.onclose = socket.onmessage = null;
      socket.close();
    },
  };
}

/** The driver of a Haply Inverse3. It takes the first that the service lists. */
export const inverse3: ForceDriver = {
  name: "Inverse3",
  open: (events, url = SERVICE_URL) => linkInverse3(new WebSocket(url), events),
};
