// Every gallery scene's page against zeroset's own picture, with both graphics APIs.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { APIS, ROOT, SMALL, assertAlike, difference, exported, finished, native, still, withPage } from "./browser.js";

const OPTIONS = ["--samples", "1", "--time", "1"];

for (const name of readdirSync(join(ROOT, "gallery")).filter((file) => file.endsWith(".glsl"))) {
  test(`the page of ${name} shows the picture that zeroset renders`, async (t) => {
    const scene = join(ROOT, "gallery", name);
    const [path, expected] = [exported(scene, "html", ...OPTIONS), native(scene, SMALL, ...OPTIONS)];
    for (const api of APIS) {
      await withPage(path, { hash: still(api) }, async (page) => {
        const picture = await finished(page, api);
        t.diagnostic(`${api}: ${difference(picture, expected).toFixed(2)}`);
        assertAlike(picture, expected, 2);
      });
    }
  });
}
