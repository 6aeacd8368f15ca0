// Films, as a browser plays them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { scratch, withPage, zeroset } from "./browser.js";

const scene = scratch("two-colours.glsl",
  "void mainImage(out vec4 c, vec2 at) { c = vec4((iFrame < 120 ? vec3(200, 30, 60) : vec3(40, 180, 90)) / 255., 1);}");

/** Runs in the browser. Gives the film's length, and its colour in the last and the first frame. */
async function playFilm() {
  const video = document.querySelector("video");
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!video || !canvas) throw new Error("no video");
  const colors = [];
  for (const time of [4.19, 0.01]) {
    // `seeked` can come before the frame does.
    const shown = new Promise((resolve, reject) => {
      const check = () => video.requestVideoFrameCallback((_, { mediaTime }) =>
        (Math.abs(mediaTime - time) < 0.1 ? resolve(0) : check()));
      check();
      video.onerror = reject;
    });
    video.currentTime = time;
    await shown;
    canvas.drawImage(video, 0, 0, 1, 1);
    colors.push(...canvas.getImageData(0, 0, 1, 1).data.subarray(0, 3));
  }
  return { seconds: video.duration, colors };
}

for (const extension of ["mp4", "webm"]) {
  test(`a .${extension} of an odd size plays to its second segment, in the scene's colours`, () => {
    const film = scratch(`film.${extension}`);
    zeroset("render", scene, "--size", "33x17", "--duration", "4.2", "-o", film);
    const address = `data:video/${extension};base64,${readFileSync(film, "base64")}`;
    return withPage(scratch("film.html", `<!doctype html><video src="${address}"></video>`), {}, async (page) => {
      await page.waitForFunction(() => document.querySelector("video")?.readyState);
      const { seconds, colors } = await page.evaluate(playFilm);
      assert.ok(Math.abs(seconds - 4.2) < 0.01, `${seconds} s`);
      assert.ok([40, 180, 90, 200, 30, 60].every((level, i) => Math.abs(level - colors[i]) <= 4), `${colors}`);
    });
  });
}
