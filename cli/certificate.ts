import { X509Certificate } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { isIP } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { createSecureContext } from "node:tls";
import { generate } from "selfsigned";
import { LagroomError } from "../core/error.ts";

export interface Certificate {
  key: string;
  cert: string;
}

const DAY_MS = 86_400_000;
/** Apple's devices refuse a certificate that lasts over 825 days. */
const LASTS_DAYS = 800;

/** A long chain of certificates is some tens of kilobytes. */
const MOST_BYTES = 2 ** 20;

/** The file may be a pipe or a device, which has no size to check first. */
async function readPem(file: string): Promise<string> {
  const bytes = await buffer(createReadStream(file, { end: MOST_BYTES })).catch(({ message }: Error) => {
    throw new LagroomError(`Cannot read ${file} as a certificate or a key (${message}).`);
  });
  if (bytes.length > MOST_BYTES) throw new LagroomError(`${file} is over 1 MB, too large for a certificate or a key.`);
  return bytes.toString();
}

export async function readCertificate(certFile: string, keyFile: string): Promise<Certificate> {
  const pair = { cert: await readPem(certFile), key: await readPem(keyFile) };
  try {
    new X509Certificate(pair.cert);
    createSecureContext(pair);
  } catch (error) {
    throw new LagroomError(
      `${certFile} and ${keyFile} must be a certificate and its private key, as PEM without a passphrase (${(error as Error).message}).`,
    );
  }
  return pair;
}

/** The second certificate of a chain. */
export const authorityOf = ({ cert }: Certificate): string | undefined => cert.split(/(?=-----BEGIN)/)[1];

function stillServes(kept: Certificate, hosts: string[]): boolean {
  const own = new X509Certificate(kept.cert);
  const named = hosts.every((host) => (isIP(host) ? own.checkIP(host) : own.checkHost(host)));
  return named && authorityOf(kept) !== undefined && Date.parse(own.validTo) > Date.now() + DAY_MS;
}

/**
 * A certificate, kept so that a headset's exception for it lasts. A new one replaces it as it expires, or when it does
 * not name one of the hosts. Apple's devices can be told to trust only an authority, so one signs it. That one's key is
 * thrown away, so it can sign nothing else.
 */
export async function keptCertificate(dataFolder: string, hosts: string[]): Promise<Certificate> {
  const folder = join(dataFolder, "tls");
  const [certFile, keyFile] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  if (existsSync(certFile)) {
    const kept = await readCertificate(certFile, keyFile);
    if (stillServes(kept, hosts)) return kept;
  }
  const altNames = hosts.map((host) =>
    isIP(host) ? { type: 7 as const, ip: host } : { type: 2 as const, value: host },
  );
  const common = {
    keyType: "ec" as const,
    algorithm: "sha256",
    // A headset's clock may be behind.
    notBeforeDate: new Date(Date.now() - DAY_MS),
    notAfterDate: new Date(Date.now() + LASTS_DAYS * DAY_MS),
  };
  const authority = await generate([{ name: "commonName", value: "Lagroom" }], {
    ...common,
    extensions: [
      { name: "basicConstraints", cA: true, critical: true },
      { name: "keyUsage", keyCertSign: true, critical: true },
    ],
  });
  const { private: key, cert: own } = await generate([{ name: "commonName", value: "Lagroom server" }], {
    ...common,
    ca: { key: authority.private, cert: authority.cert },
    extensions: [
      { name: "subjectAltName", altNames },
      { name: "extKeyUsage", serverAuth: true },
    ],
  });
  const cert = `${own.trim()}\n${authority.cert.trim()}\n`;
  await mkdir(folder, { recursive: true });
  await writeFile(keyFile, key, { mode: 0o600 });
  await writeFile(certFile, cert);
  return { key, cert };
}
