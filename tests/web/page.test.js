// What people do with an exported page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import {
  APIS, ROOT, SMALL, ZEROSET, assertAlike, difference, exported, finished, longTable, native, scratch, still, withPage,
} from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */

const ROOMY = { width: 640, height: 360 };
const NORMALS = ["--show", "normal", "--samples", "1", "--fov", "50"];

const balls = scratch("balls.glsl", `
  uniform float radius = 0.5;  // slider[0, 1]
  float scene(vec3 p) { return min(length(p) - radius, length(p - vec3(1, 0.3, 0)) - 0.4); }`);
const ballsPage = exported(balls, "html", ...NORMALS, "--eye", "0,0,4", "--target", "0,0,0");

/**
 * @param {string} eye
 * @param {string} target
 * @param {string[]} options
 */
const ballsFrom = (eye, target, ...options) =>
  native(balls, ROOMY, ...NORMALS, "--eye", eye, "--target", target, ...options);

const swatch = scratch("swatch.glsl", `
  uniform vec3 tint = vec3(0.2, 0.4, 0.6);  // color
  uniform bool _dim = false;
  uniform ivec2 type = ivec2(1, 2);
  void mainImage(out vec4 color, vec2 at) {
    color = vec4(_dim ? vec3(type.x, type.y, int(iTime)) / 255.0 : tint, 1);
    if (iMouse.z > 0.0) color = vec4(iMouse.xyz / 255.0, 1);
  }`);
const swatchPage = exported(swatch, "html", "--set", "type=3,4");

/**
 * The colour at the middle of the left edge.
 * @param {Page} page
 */
async function shownColor(page) {
  const { data } = await finished(page);
  return [...data.subarray(data.length / 2, data.length / 2 + 3)];
}

/**
 * @param {Page} page
 * @param {number} right
 * @param {number} down
 */
async function drag(page, right, down) {
  await page.mouse.move(100, 100);
  await page.mouse.down();
  await page.mouse.move(100 + right, 100 + down, { steps: 2 });
  await page.mouse.up();
}

for (const api of APIS) {
  const hash = api === "WebGPU" ? "" : "webgl";

  test(`dragging orbits, a slider sets its parameter, and Reset undoes both, with ${api}`, () =>
    withPage(ballsPage, { viewport: ROOMY, hash }, async (page) => {
      const first = await finished(page, api);
      assert.ok(await page.isHidden("#play"));
      await drag(page, 180, 0);
      const turned = await finished(page);
      assert.ok(difference(turned, first) > 0.5);
      assertAlike(turned, ballsFrom("-4,0,0", "0,0,0"), 0.1);
      await page.getByRole("slider", { name: "radius" }).fill("0.9");
      assertAlike(await finished(page), ballsFrom("-4,0,0", "0,0,0", "--set", "radius=0.9"), 0.1);
      await page.click("#reset");
      assertAlike(await finished(page), first, 0);
    }));

  test(`a channel's picture, its mipmaps, derivatives and a long table reach the page, with ${api}`, () => {
    const photo = new PNG({ width: 64, height: 64 });
    photo.data.forEach((_, i) => (photo.data[i] = i % 4 === 3 ? 255 : (i * i) % 251));
    const scene = scratch("photo.glsl", `${longTable(17000)} void mainImage(out vec4 color, vec2 at) {
      vec2 uv = at * at / 1500.0;
      color = at.x < 70.0 ? texture(iChannel0, uv) : vec4(dFdx(uv.x) * 7.0, dFdy(uv.y) * 9.0, 0, 1);
      color.b *= iChannelResolution[int(at.y) & 1].x / 64.0 + iResolution[int(at.x) % 3] / 200.0;
      color.g *= LONG[int(at.x) * 177]; }`);
    const options = ["--channel0", scratch("photo.png", PNG.sync.write(photo))];
    return withPage(exported(scene, "html", ...options), { hash: still(api) }, async (page) =>
      assertAlike(await finished(page, api), native(scene, SMALL, ...options), 0.3));
  });

  test(`the keyboard channel follows the keys, with ${api}`, () => {
    const scene = scratch("keys.glsl", `void mainImage(out vec4 color, vec2 at) {
      for (int row = 0; row < 3; row++) color[row] = texelFetch(iChannel1, ivec2(65, row), 0).x; }`);
    return withPage(exported(scene, "html", "--channel1", "@keyboard"), { hash: still(api) }, async (page) => {
      assert.deepEqual(await shownColor(page), [0, 0, 0]);
      await page.keyboard.down("a");
      assert.deepEqual(await shownColor(page), [255, 0, 255]);
      await page.keyboard.up("a");
      assert.deepEqual(await shownColor(page), [0, 0, 255]);
    });
  });
}

test("one finger orbits, and two pinch and pan", () =>
  withPage(ballsPage, { viewport: ROOMY, hasTouch: true }, async (page) => {
    const session = await page.context().newCDPSession(page);
    /** @param {number[][][]} steps The fingers' places, first where they land. */
    const touch = async (...steps) => {
      for (const [n, fingers] of steps.entries()) {
        const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
        await session.send("Input.dispatchTouchEvent", { type: n ? "touchMove" : "touchStart", touchPoints });
      }
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await finished(page);
    await touch([[100, 100]], [[100, 190]]);
    assertAlike(await finished(page), ballsFrom(`0,${Math.sqrt(8)},${Math.sqrt(8)}`, "0,0,0"), 0.1);
    await page.click("#reset");
    // Twice as far apart, and a quarter of the picture's height to the left.
    await touch([[200, 100], [280, 100]], [[70, 100], [230, 100]]);
    const shift = Math.tan((25 * Math.PI) / 180);
    assertAlike(await finished(page), ballsFrom(`${shift},0,2`, `${shift},0,0`), 0.1);
  }));

test("each type of parameter has its control, which starts at what --set gave", () =>
  withPage(swatchPage, { viewport: ROOMY, hash: "paused&time=7" }, async (page) => {
    assert.deepEqual(await shownColor(page), [51, 102, 153]);
    await page.getByLabel("tint").fill("#ff8001");
    assert.deepEqual(await shownColor(page), [255, 128, 1]);
    await page.getByLabel("_dim").check();
    assert.deepEqual(await shownColor(page), [3, 4, 7]);
    await page.getByLabel("type.y value").fill("200");
    assert.deepEqual(await shownColor(page), [3, 200, 7]);
  }));

test("iMouse is in pixels from the bottom left, and tells when the button is up", () =>
  withPage(swatchPage, { viewport: ROOMY, hash: "paused" }, async (page) => {
    await finished(page);
    await page.mouse.move(20, 200);
    await page.mouse.down();
    await page.mouse.move(50, 250);
    assert.deepEqual(await shownColor(page), [50, 110, 20]);
    await page.mouse.up();
    assert.deepEqual(await shownColor(page), [51, 102, 153]);
  }));

test("time runs until Pause, and a finished picture asks for no more frames", () =>
  withPage(swatchPage, { viewport: ROOMY }, async (page) => {
    await page.waitForFunction(() => parseFloat(document.getElementById("clock")?.textContent ?? "") > 0.2);
    await page.getByRole("button", { name: "Pause" }).click();
    await finished(page);
    const requests = await page.evaluate(async () => {
      let count = 0;
      window.requestAnimationFrame = () => ++count;
      await new Promise((resolve) => setTimeout(resolve, 300));
      return count;
    });
    assert.equal(requests, 0);
  }));

test("a slow GPU gets fewer pixels while the scene plays, and all of them once it is paused", () => {
  const before = () => {
    const wait = GPUQueue.prototype.onSubmittedWorkDone;
    GPUQueue.prototype.onSubmittedWorkDone = function () {
      return wait.call(this).then(() => new Promise((resolve) => setTimeout(resolve, 40)));
    };
  };
  return withPage(swatchPage, { viewport: ROOMY, before }, async (page) => {
    await page.waitForFunction(() => (document.querySelector("canvas")?.width ?? Infinity) < 120);
    await page.click("#play");
    await finished(page, "WebGPU");
    assert.equal(await page.getAttribute("canvas", "width"), "640");
  });
});

test("without WebGPU the page uses WebGL 2", () => {
  const before = () => void Object.defineProperty(navigator, "gpu", { value: undefined });
  return withPage(swatchPage, { hash: "paused", before }, async (page) => void (await finished(page, "WebGL 2")));
});

test("with neither, it says so", () => {
  const before = () => void (HTMLCanvasElement.prototype.getContext = () => null);
  return withPage(swatchPage, { viewport: ROOMY, before }, async (page) => {
    await page.waitForSelector("[data-state=failed]");
    assert.match(await page.innerText("#message"), /needs WebGPU or WebGL 2/);
  });
});

test("a title and a source with markup in them stay text", () => {
  const markup = `</title></script><b id="made">"é" &amp; {{scene}} \\ <!--`;
  const source = `// ${markup}\nvoid mainImage(out vec4 color, vec2 at) { color = vec4(1); }\n`;
  const path = exported(scratch("markup.glsl", source), "html", "--title", markup, "--with-source");
  return withPage(path, { viewport: ROOMY }, async (page) => {
    await finished(page);
    assert.deepEqual([await page.title(), await page.textContent("h1")], [markup, markup]);
    assert.equal(await page.textContent("#listing"), source);
    assert.equal(await page.locator("#made").count(), 0);
  });
});

test("the site's index leads to each scene, live beside its source", () => {
  const source = "// A <plain> colour. More words.\nvoid mainImage(out vec4 color, vec2 at) { color = vec4(1); }\n";
  execFileSync(join(ROOT, "web/build-site"), [ZEROSET, scratch("site"), scratch("07-all-white.glsl", source)]);
  return withPage(scratch("site/index.html"), { viewport: ROOMY }, async (page) => {
    assert.equal(await page.textContent("a p"), "A <plain> colour.");
    await page.waitForFunction(() => document.images[0].naturalWidth > 0);
    await page.getByRole("link", { name: "All white" }).click();
    assert.deepEqual(await shownColor(page), [255, 255, 255]);
    assert.equal(await page.textContent("#listing"), source);
  });
});

/** Runs in the browser. Gives the page `takeGpu()`, which gives a lost WebGL context back as soon as it may. */
function lendGpu() {
  const configure = GPUCanvasContext.prototype.configure;
  GPUCanvasContext.prototype.configure = function (/** @type {GPUCanvasConfiguration} */ options) {
    Object.assign(window, { takeGpu: () => options.device.destroy() });
    return configure.call(this, options);
  };
  const takeGpu = () => {
    const canvas = document.querySelector("canvas");
    const extension = canvas?.getContext("webgl2")?.getExtension("WEBGL_lose_context");
    canvas?.addEventListener("webglcontextlost", () => setTimeout(() => extension?.restoreContext()), { once: true });
    extension?.loseContext();
  };
  Object.assign(window, { takeGpu });
}

/** Runs in the browser. Settles when the page tells of the loss. */
function takeGpuAndWait() {
  const message = document.getElementById("message") ?? document.body;
  Reflect.get(window, "takeGpu")();
  return new Promise((resolve) => new MutationObserver(() => resolve(0)).observe(message, { childList: true }));
}

for (const api of APIS) {
  test(`the picture comes back as it was after the GPU is lost, but not twice in a row, with ${api}`, () => {
    const options = { viewport: ROOMY, hash: api === "WebGPU" ? "paused" : "paused&webgl", before: lendGpu };
    return withPage(swatchPage, { ...options, expected: /CONTEXT_LOST_WEBGL/ }, async (page) => {
      await page.getByLabel("tint").fill("#ff8001");
      await finished(page, api);
      await page.evaluate(takeGpuAndWait);
      assert.deepEqual(await shownColor(page), [255, 128, 1]);
      await page.click("#play");
      await page.evaluate(takeGpuAndWait);
      await page.waitForTimeout(200);
      assert.equal(await page.getAttribute("body", "data-state"), "failed");
      assert.match(await page.innerText("#message:visible"), /took the GPU away/);
    });
  });

  test(`what GLSL leaves undefined, and what WGSL refuses in constants, is as in zeroset, with ${api}`, () => {
    const scene = join(ROOT, "tests/web/operations.glsl");
    return withPage(exported(scene, "html"), { hash: still(api) }, async (page) => {
      const [{ data }, expected] = [await finished(page, api), native(scene, SMALL).data];
      const wrong = expected.findIndex((byte, i) => Math.abs(byte - data[i]) > 1);
      assert.equal(wrong, -1, `row ${SMALL.height - 1 - Math.floor(wrong / 4 / SMALL.width)} differs`);
    });
  });
}
