import type { IncomingMessage } from "node:http";

export const CERTIFICATE = "lagroom.crt";

/** The authority that signed each web server's generated certificate, as PEM. The page offers it to Apple's devices. */
export const authorities = new WeakMap<object, string>();

export const authorityFor = ({ socket }: IncomingMessage): string | undefined =>
  authorities.get((socket as { server?: object }).server ?? socket);
