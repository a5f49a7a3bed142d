import assert from "node:assert/strict";
import { describeInBrowser, press } from "./support/index.ts";

describeInBrowser("what the page says of the netcodes", (open) => {
  it("shows one throw under both after one click, with its cost, and leads on to the game", async () => {
    const page = await open();
    await page.getByRole("button", { name: "See the difference" }).click();
    await page.getByText("simulated players").waitFor();
    const [theirs, ours] = ["The paper's netcode", "Lagroom's netcode"].map((hasText) =>
      page.getByRole("figure").filter({ hasText }),
    );
    await theirs.getByText("No, it was caught!").waitFor();
    assert.match(await ours.innerText(), /looks like a catch.*slowed, from \d\.\d s to \d\.\d s/);
    await press(page, "Try it yourself");
    await press(page, "Create a room");
    const condition = page.getByRole("region", { name: "Condition" });
    await condition.getByText(/fire-2, 500 ms each way/).waitFor();
    await condition.getByText(/you\s\d{4}\sms/).waitFor();
    await page.getByLabel("Netcode").selectOption({ label: "Reference (the paper's)" });
    await page.getByRole("status").getByText("it hits the floor").waitFor();
  });

  it("tells a spectator the condition, and counts in the result what they saw", async () => {
    const page = await open("?game=race&start=watch&preset=race-100&rules.laps=1");
    const condition = page.getByRole("region", { name: "Condition" });
    await condition.getByText(/Netcode Adaptive.*Round trip ●\s\d{3}\sms ■\s\d{3}\sms\s+you\s\d{3,}\sms/).waitFor();
    const result = page.getByRole("dialog");
    await result.getByText(/Network: race-100.*Netcode: Adaptive.*largest jump of another's car: \d/s).waitFor();
  });
});
