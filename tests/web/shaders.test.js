// Exported shaders, each run by a host that knows only what its documentation says.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  ROOT, SMALL, assertAlike, exported, longTable, native, scratch, tryZeroset, withPage, zeroset,
} from "./browser.js";

const blank = scratch("blank.html", "<!doctype html>");
const OPTIONS = ["--samples", "1", "--floor", "--target", "0,0,0"];
const scene = scratch("moving.glsl", `
  uniform float radius = 0.5;
  float scene(vec3 p) { return min(length(p) - radius, length(p - vec3(sin(iTime), 0.3, 0)) - 0.4); }`);

/**
 * Runs in the browser, as Shadertoy runs an Image tab. Gives the pixels from the top.
 * @param {{source: string, width: number, height: number, mouse: number[]}} job
 */
function runAsShadertoy({ source, width, height, mouse }) {
  const gl = new OffscreenCanvas(width, height).getContext("webgl2");
  if (!gl) throw new Error("no WebGL 2");
  const program = gl.createProgram();
  const vertex = "void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }";
  const fragment = `precision highp float; precision highp int;
    uniform vec3 iResolution; uniform float iTime; uniform vec4 iMouse; uniform int iFrame;\n${source}
    out vec4 result; void main() { mainImage(result, gl_FragCoord.xy); }`;
  for (const text of [vertex, fragment]) {
    const shader = gl.createShader(text === vertex ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
    if (!shader) throw new Error("no shader");
    gl.shaderSource(shader, `#version 300 es\n${text}`);
    gl.compileShader(shader);
    if (gl.getShaderInfoLog(shader)) throw new Error(`${gl.getShaderInfoLog(shader)}`);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.uniform3f(gl.getUniformLocation(program, "iResolution"), width, height, 1);
  gl.uniform1f(gl.getUniformLocation(program, "iTime"), 1);
  gl.uniform4fv(gl.getUniformLocation(program, "iMouse"), mouse);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const pixels = new Uint8Array(4 * width * height);
  for (let y = 0; y < height; y++) {
    gl.readPixels(0, height - 1 - y, width, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixels, 4 * width * y);
  }
  return [...pixels];
}

/**
 * Runs in the browser, by the interface of docs/web.md.
 * @param {{code: string, width: number, height: number, radius: number}} job
 */
async function runWithWebGpu({ code, width, height, radius }) {
  const device = await (await navigator.gpu.requestAdapter())?.requestDevice();
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("webgpu");
  if (!device || !context) throw new Error("no WebGPU");
  context.configure({ device, format: "rgba8unorm" });
  const module = device.createShaderModule({ code });
  const pipeline = await device.createRenderPipelineAsync({
    layout: "auto", vertex: { module }, fragment: { module, targets: [{ format: "rgba8unorm" }] },
  });
  const inputs = new Float32Array(112 / 4);
  inputs.set([width, height, 1, 1]);
  inputs[96 / 4] = radius;
  const buffer = device.createBuffer({ size: 112, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 0, inputs);
  const commands = device.createCommandEncoder();
  const view = context.getCurrentTexture().createView();
  const pass = commands.beginRenderPass({ colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }] });
  const layout = pipeline.getBindGroupLayout(0);
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout, entries: [{ binding: 0, resource: { buffer } }] }));
  pass.draw(3);
  pass.end();
  device.queue.submit([commands.finish()]);
  const copy = new OffscreenCanvas(width, height).getContext("2d");
  copy?.drawImage(canvas, 0, 0);
  return [...(copy?.getImageData(0, 0, width, height).data ?? [])];
}

test("the .glsl file draws the scene on Shadertoy, and in zeroset", () =>
  withPage(blank, {}, async (page) => {
    const options = [...OPTIONS, "--set", "radius=0.7"];
    const path = exported(scene, "glsl", ...options, "--eye", "0,1,4");
    const source = readFileSync(path, "utf8");
    const expected = native(scene, SMALL, ...options, "--eye", "0,1,4", "--time", "1");
    assertAlike({ data: await page.evaluate(runAsShadertoy, { source, ...SMALL, mouse: [0, 0, 0, 0] }) }, expected);
    assertAlike(native(path, SMALL, "--time", "1"), expected);
  }));

test("dragging on Shadertoy orbits", () =>
  withPage(blank, {}, async (page) => {
    const options = [...OPTIONS, "--show", "normal"];
    const source = readFileSync(exported(scene, "glsl", ...options, "--eye", "0,1,4"), "utf8");
    const data = await page.evaluate(runAsShadertoy, { source, ...SMALL, mouse: [10 + SMALL.height / 2, 9, 10, -9] });
    assertAlike({ data }, native(scene, SMALL, ...options, "--eye", "-4,1,0", "--time", "1"), 0.3);
  }));

test("the .wgsl file draws the scene through its documented interface", () =>
  withPage(blank, {}, async (page) => {
    const code = readFileSync(exported(scene, "wgsl", ...OPTIONS, "--eye", "0,1,4"), "utf8");
    const data = await page.evaluate(runWithWebGpu, { code, ...SMALL, radius: 0.5 });
    assertAlike({ data }, native(scene, SMALL, ...OPTIONS, "--eye", "0,1,4", "--time", "1"));
  }));

test("both files carry a table that is longer than WGSL promises to allow an array", () =>
  withPage(blank, {}, async (page) => {
    const table = scratch("table.glsl", `${longTable(2100)} uniform float radius = 0.5;
      void mainImage(out vec4 c, vec2 at) { c = vec4(LONG[int(at.x) * 22], radius, 0, 1); }`);
    const [source, code] = ["glsl", "wgsl"].map((extension) => readFileSync(exported(table, extension), "utf8"));
    const expected = native(table, SMALL);
    assert.equal(Math.max(...[...code.matchAll(/array<i32, (\d+)>/g)].map((found) => Number(found[1]))), 2047);
    assertAlike({ data: await page.evaluate(runAsShadertoy, { source, ...SMALL, mouse: [0, 0, 0, 0] }) }, expected);
    assertAlike({ data: await page.evaluate(runWithWebGpu, { code, ...SMALL, radius: 0.5 }) }, expected);
  }));

// Drawing this takes the browser's software GPU too long. tests/gpu checks the picture.
test("deep branches and long lists of parameters are valid in both languages", () =>
  withPage(blank, {}, async (page) => {
    const html = readFileSync(exported(join(ROOT, "tests/web/limits.glsl"), "html"), "utf8");
    assert.match(html, /zs_argument.*zs_result\d.*guard/);
    const messages = await page.evaluate(async (html) => {
      const scene = new DOMParser().parseFromString(html, "text/html").getElementById("scene");
      const { wgsl, glsl } = JSON.parse(scene?.textContent ?? "");
      const device = await (await navigator.gpu.requestAdapter())?.requestDevice();
      const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
      const shader = gl?.createShader(gl.FRAGMENT_SHADER);
      if (!device || !gl || !shader) throw new Error("no GPU");
      gl.shaderSource(shader, glsl);
      gl.compileShader(shader);
      const info = await device.createShaderModule({ code: wgsl }).getCompilationInfo();
      return gl.getShaderInfoLog(shader) + info.messages.map(({ message }) => message).join();
    }, html);
    assert.equal(messages, "");
  }));

test("a variable that no browser allows is refused at its line", () => {
  const source = "void mainImage(out vec4 c, vec2 at) { float a[17000];\n a[int(at.x)] = 1.; c = vec4(a[int(at.y)]); }";
  assert.match(tryZeroset("export", scratch("a.glsl", source)).stderr, /a.glsl:2: error: this array holds 17000/);
});

const white = "void mainImage(out vec4 color, vec2 at) { color = vec4(1); }\n";

test("a shader replaces an earlier export, and no other file", () => {
  const source = scratch("white.glsl", white);
  for (const extension of ["glsl", "wgsl"]) {
    zeroset("export", source, "-o", exported(source, extension));
    const precious = scratch(`precious.${extension}`, "// my own work\n");
    const { status, stderr } = tryZeroset("export", source, "-o", precious);
    assert.equal(status, 1);
    assert.match(stderr, /was not written by 'zeroset export'/);
    assert.equal(readFileSync(precious, "utf8"), "// my own work\n");
  }
});

test("what an export cannot hold is a usage error that names it", () => {
  const source = scratch("reader.glsl", "void mainImage(out vec4 c, vec2 at) { c = texture(iChannel0, at); }");
  /** @type {[string[], RegExp][]} */
  const cases = [
    [["-o", "out.png"], /\.html, \.glsl or \.wgsl/],
    [["--size", "9x9"], /--size/],
    [["-o", "out.wgsl", "--title", "x"], /--title/],
    [["-o", "out.glsl", "--channel0", "@keyboard"], /only a web page/],
    [["--channel0", scratch("buffer.glsl", white)], /Buffer/],
  ];
  for (const [options, expected] of cases) {
    const { status, stderr } = tryZeroset("export", source, ...options);
    assert.equal(status, 2, stderr);
    assert.match(stderr, expected);
  }
});
