import assert from "node:assert/strict";
import { tmpdir } from "node:os";
import { readCertificate } from "../../cli/certificate.ts";

describe("a certificate's files", () => {
  it("are refused by name if one has no end, or is a folder", async () => {
    await assert.rejects(readCertificate("/dev/zero", "/dev/zero"), { message: /^\/dev\/zero is over 1 MB/ });
    await assert.rejects(readCertificate(tmpdir(), tmpdir()), { message: /^Cannot read .* as a certificate or a key/ });
  });
});
