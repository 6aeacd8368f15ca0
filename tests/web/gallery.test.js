// Every gallery scene's page against zeroset's own picture, with both graphics APIs.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  APIS, ROOT, SMALL, difference, exported, finished, native, scratch, still, withPage,
} from "./browser.js";

const OPTIONS = ["--samples", "1", "--time", "1"];

/**
 * The mean colour of each block of 6x6 pixels.
 * @param {import("pngjs").PNG} picture
 */
function blocks({ data, width }) {
  const means = new Float32Array(data.length / 36);
  data.forEach((byte, i) => {
    const [x, y] = [(i >> 2) % width, (i >> 2) / width].map((place) => Math.floor(place / 6));
    means[4 * ((y * width) / 6 + x) + (i % 4)] += byte / 36;
  });
  return { data: means };
}

/**
 * The mean step from each pixel to the next, out of 255. A bare sky or fog gives less than 1.
 * @param {import("pngjs").PNG} picture
 */
const detail = ({ data }) => difference({ data: data.subarray(4) }, { data: data.subarray(0, -4) });

/**
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").Page} page
 * @param {string} scene
 */
async function compare(t, page, scene) {
  const [path, expected] = [exported(scene, "html", ...OPTIONS), native(scene, SMALL, ...OPTIONS)];
  assert.ok(detail(expected) > 1, "the picture is blank");
  for (const api of APIS) {
    await page.goto("about:blank");
    await page.goto(`${pathToFileURL(path)}#${still(api)}`);
    const picture = await finished(page, api);
    // Detail finer than a pixel turns on a ray's last digits. Such noise averages out in blocks, and faults do not.
    const [ofPixels, ofBlocks] = [difference(picture, expected), difference(blocks(picture), blocks(expected))];
    t.diagnostic(`${api}: pixels differ by ${ofPixels.toFixed(2)}, blocks by ${ofBlocks.toFixed(2)}`);
    assert.ok(ofBlocks < 0.6 + Math.min(ofPixels, 10) / 2);
  }
}

// One tab serves them all, since opening one costs more than most of these pictures.
test("each page of the gallery shows the picture that zeroset renders", (t) =>
  withPage(scratch("blank.html", "<!doctype html>"), {}, async (page) => {
    const names = readdirSync(join(ROOT, "gallery")).filter((name) => name.endsWith(".glsl"));
    for (const name of names) await t.test(name, (t) => compare(t, page, join(ROOT, "gallery", name)));
  }));
