import assert from "node:assert/strict";
import { X509Certificate } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { keptCertificate, readCertificate } from "../../cli/certificate.ts";

describe("the certificate of --lan", () => {
  it("is kept while it names every address, and replaced when the server has another", async () => {
    const data = mkdtempSync(join(tmpdir(), "lagroom-"));
    const certFor = async (...hosts) => (await keptCertificate(data, ["localhost", ...hosts])).cert;
    try {
      const first = await certFor("192.0.2.1", "192.0.2.2");
      assert.equal(await certFor("192.0.2.2"), first);
      const moved = await certFor("192.0.2.3");
      assert.equal(new X509Certificate(moved).subjectAltName, "DNS:localhost, IP Address:192.0.2.3");
      const named = await certFor("192.0.2.3", "lab.test", "2001:db8::1");
      assert.notEqual(named, moved);
      assert.equal(await certFor("192.0.2.3", "Lab.test", "2001:db8::1"), named);
    } finally {
      rmSync(data, { recursive: true });
    }
  });
});

describe("a certificate's files", () => {
  it("are refused by name if one has no end, or is a folder", async () => {
    await assert.rejects(readCertificate("/dev/zero", "/dev/zero"), { message: /^\/dev\/zero is over 1 MB/ });
    await assert.rejects(readCertificate(tmpdir(), tmpdir()), { message: /^Cannot read .* as a certificate or a key/ });
  });
});
