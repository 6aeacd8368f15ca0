// What the tests of pages share: the program, headless Chromium, and comparing pictures.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

/** @typedef {import("playwright-core").Page} Page */

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const ZEROSET = resolve(process.env.ZEROSET ?? join(ROOT, "build/zeroset"));
export const APIS = ["WebGPU", "WebGL 2"];
export const SMALL = { width: 96, height: 54 };

/**
 * The declaration of `LONG`.
 * @param {number} length
 */
export const longTable = (length) =>
  `const float LONG[] = float[](${Array.from({ length }, (_, i) => (i % 97) / 97)});`;

const folder = mkdtempSync(join(tmpdir(), "zeroset-web-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  // These features replace Playwright's own, without which the screenshot of a small page never comes.
  args: ["--enable-features=Vulkan,CDPScreenshotNewSurface", "--enable-unsafe-webgpu", "--use-vulkan=swiftshader",
    "--use-angle=swiftshader", "--use-webgpu-adapter=swiftshader", "--enable-unsafe-swiftshader",
    "--disable-gpu-watchdog"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * A path in the tests' own folder, and with `contents` a file there.
 * @param {string} name
 * @param {string | Buffer} [contents]
 */
export function scratch(name, contents) {
  if (contents !== undefined) writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

/** @param {string[]} words */
export function tryZeroset(...words) {
  return spawnSync(ZEROSET, words, { encoding: "utf8", cwd: folder });
}

/** @param {string[]} words */
export function zeroset(...words) {
  const { status, stderr } = tryZeroset(...words);
  assert.equal(status, 0, stderr);
}

let files = 0;

/**
 * Exports a scene, and returns the new file's path.
 * @param {string} scene
 * @param {string} extension
 * @param {string[]} options
 */
export function exported(scene, extension, ...options) {
  const path = scratch(`export-${files++}.${extension}`);
  zeroset("export", scene, "-o", path, ...options);
  return path;
}

/**
 * The picture that zeroset itself draws.
 * @param {string} scene
 * @param {{width: number, height: number}} size
 * @param {string[]} options
 */
export function native(scene, { width, height }, ...options) {
  const path = scratch(`native-${files++}.png`);
  zeroset("render", scene, "--size", `${width}x${height}`, "-o", path, ...options);
  return PNG.sync.read(readFileSync(path));
}

/**
 * Runs `use` on an opened file. Fails if the page throws, logs an error or warning, or asks for anything but a file.
 * Only `expected` may be logged.
 * @param {string} path
 * @param {{hash?: string, before?: () => void, expected?: RegExp}
 *   & import("playwright-core").BrowserContextOptions} options
 * @param {(page: Page) => Promise<void>} use
 */
export async function withPage(path, { hash = "", before = () => {}, expected = /GPU stall/, ...options }, use) {
  const page = await browser.newPage({ viewport: SMALL, ...options });
  /** @type {string[]} */
  const faults = [];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
  page.on("request", (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()));
  try {
    await page.addInitScript(before);
    await page.goto(`${pathToFileURL(path)}#${hash}`);
    await use(page).finally(() => assert.deepEqual(faults.filter((fault) => !expected.test(fault)), []));
  } finally {
    await page.close();
  }
}

/**
 * The address options for a still picture, without controls.
 * @param {string} api
 */
export const still = (api) => `bare&paused${api === "WebGPU" ? "" : "&webgl"}`;

/**
 * Waits until the page has drawn its full picture, and gives what the screen shows of it.
 * @param {Page} page
 * @param {string} [api] The one that must have drawn it.
 */
export async function finished(page, api) {
  await page.waitForSelector("[data-state=finished], [data-state=failed]", { state: "attached" });
  assert.equal(await page.getAttribute("body", "data-state"), "finished", (await page.textContent("#message")) ?? "");
  if (api) assert.equal(await page.textContent("#api"), api);
  return PNG.sync.read(await page.screenshot({ style: ".panel { display: none !important }" }));
}

/**
 * The mean difference of the colour channels, out of 255.
 * @param {{data: ArrayLike<number>}} a
 * @param {{data: ArrayLike<number>}} b
 */
export function difference({ data: a }, { data: b }) {
  assert.equal(a.length, b.length);
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += i % 4 === 3 ? 0 : Math.abs(a[i] - b[i]);
  return sum / (0.75 * a.length);
}

/**
 * @param {{data: ArrayLike<number>}} a
 * @param {{data: ArrayLike<number>}} b
 * @param {number} [limit]
 */
export function assertAlike(a, b, limit = 1) {
  assert.ok(difference(a, b) <= limit, `the pictures differ by ${difference(a, b).toFixed(2)} in 255`);
}
