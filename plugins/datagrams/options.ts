import { isIP } from "node:net";
import { z } from "zod";

/** Where the process's UDP port is. Every room of a process should be given the same. */
export interface DatagramOptions {
  /** Default: the number of the server's own port. */
  port?: number;
  /** The IP address to bind. Default: the one that the server listens on. */
  host?: string;
  /** The IP address by which clients reach that port, behind a NAT. Default: the bound address, or this machine's. */
  publicAddress?: string;
}

const address = z.string().refine(isIP, "give an IP address, such as 203.0.113.7");

export const datagramSchema = z.strictObject(
  { port: z.int().min(1).max(65_535).optional(), host: address.optional(), publicAddress: address.optional() },
  "give an object with keys from: port, host, publicAddress",
);

/** The option `datagrams` of a deployment. */
export const datagramSwitch = z.preprocess(
  (given) => (given === true ? {} : given === false ? undefined : given),
  datagramSchema.optional(),
);
