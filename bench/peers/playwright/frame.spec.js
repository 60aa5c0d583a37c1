// The check that `bench/speed frame-check` gives pitwall: a second's drive, and a frame held to its baseline.
import { expect, test } from "@playwright/test";

for (const graphics of ["webgpu", "webgl2"]) {
  test(graphics, async ({ page }) => {
    await page.goto(`?stepped&graphics=${graphics}`);
    await page.waitForFunction("(document.body?.dataset.state ?? 'loading') !== 'loading'");
    const start = JSON.stringify([{}, { backdrop: "arena", hud: true }, "medium"]);
    await page.evaluate(`soccar.start(${JSON.stringify(start)}).then(take => void (window.take = take))`);
    await page.keyboard.down("w");
    await page.evaluate("void take.play('[]', 120)");
    await page.evaluate("(async () => { do await new Promise(requestAnimationFrame); while (await take.draw()) })()");
    await expect(page).toHaveScreenshot(`${graphics}.png`);
  });
}
