// Every gallery scene's page against zeroset's own picture, with both graphics APIs.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  APIS, ROOT, SMALL, assertAlike, difference, exported, finished, native, scratch, still, withPage,
} from "./browser.js";

const OPTIONS = ["--samples", "1", "--time", "1"];

/**
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").Page} page
 * @param {string} scene
 */
async function compare(t, page, scene) {
  const [path, expected] = [exported(scene, "html", ...OPTIONS), native(scene, SMALL, ...OPTIONS)];
  for (const api of APIS) {
    await page.goto("about:blank");
    await page.goto(`${pathToFileURL(path)}#${still(api)}`);
    const picture = await finished(page, api);
    t.diagnostic(`${api}: ${difference(picture, expected).toFixed(2)}`);
    assertAlike(picture, expected, 2);
  }
}

// One tab serves them all, since opening one costs more than most of these pictures.
test("each page of the gallery shows the picture that zeroset renders", (t) =>
  withPage(scratch("blank.html", "<!doctype html>"), {}, async (page) => {
    const names = readdirSync(join(ROOT, "gallery")).filter((name) => name.endsWith(".glsl"));
    for (const name of names) await t.test(name, (t) => compare(t, page, join(ROOT, "gallery", name)));
  }));
