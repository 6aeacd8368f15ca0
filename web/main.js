// Starts the page. The options after `#` in its address are described in docs/web.md.

const GPU_LOST = "The browser took the GPU away from the page.";
const CALM_MS = 60000;

/**
 * WebGPU if it works, or else WebGL 2.
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 * @param {Int32Array<ArrayBuffer>[]} data
 * @param {boolean} tryWebGpu
 * @returns {Promise<Painter | null>}
 */
async function openPainter(canvas, scene, data, tryWebGpu) {
  const first = tryWebGpu ? await openWebGpu(canvas, scene, data).catch((error) => console.warn(error)) : null;
  const painter = first ?? (await openWebGl(canvas, scene));
  data.forEach((words, index) => painter?.setData(index, words));
  return painter;
}

/**
 * Draws until that fails. Browsers take the GPU from hidden tabs and sleeping machines, so the page asks for it again.
 * But a scene that loses it before its first picture, or twice in a short time, is likely to be the cause.
 * @param {Player} player
 * @param {Scene} scene
 * @param {boolean} tryWebGpu
 */
async function keepDrawing(player, scene, tryWebGpu) {
  const message = element("message", HTMLParagraphElement);
  const data = await Promise.all(scene.data.map(({ packed }) => unpackData(packed)));
  let painter = await openPainter(player.canvas, scene, data, tryWebGpu);
  if (!painter) {
    throw new Error("It needs WebGPU or WebGL 2, and this browser offers neither. " +
      "Turn on hardware acceleration in the browser's settings, or try another browser.");
  }
  element("api", HTMLSpanElement).textContent = painter.name;
  const endKeyPresses = followKeyboard(player, scene, (index, words) => painter?.setData(index, (data[index] = words)));
  for (let lostAt = -Infinity; painter; ) {
    document.body.dataset.state = "drawing";
    await player.run(painter, () => {
      endKeyPresses();
      message.hidden = true;
      element("clock", HTMLSpanElement).textContent = `${player.time.toFixed(1)} s`;
    });
    if (!message.hidden || performance.now() < lostAt + CALM_MS) break;
    lostAt = performance.now();
    message.textContent = `${GPU_LOST}\nIf the picture does not come back, reload it.`;
    message.hidden = false;
    painter = await openPainter(player.canvas, scene, data, painter.name === "WebGPU");
  }
  throw new Error(`${GPU_LOST} Reload it to try again.`);
}

/**
 * Shows the play button and the clock, if the scene changes with time.
 * @param {Player} player
 * @param {Scene} scene
 * @param {boolean} startPaused
 */
function addPlayButton(player, { inputs, data }, startPaused) {
  if (!(inputs.time.used || inputs.frame.used || inputs.date.used)) return;
  const button = element("play", HTMLButtonElement);
  button.hidden = element("clock", HTMLSpanElement).hidden = false;
  /** @param {boolean} playing */
  const setPlaying = (playing) => {
    player.playing = playing;
    button.classList.toggle("playing", playing);
    button.title = button.ariaLabel = playing ? "Pause" : "Play";
    player.change();
  };
  button.addEventListener("click", () => setPlaying(!player.playing));
  const ownsSpace = !data.some(({ isKeyboard }) => isKeyboard);
  addEventListener("keydown", (event) => {
    const onPicture = event.target === document.body || event.target === player.canvas;
    if (event.key !== " " || !ownsSpace || !onPicture) return;
    event.preventDefault();
    button.click();
  });
  setPlaying(!startPaused);
}

/**
 * @param {Player} player
 * @param {Scene} scene
 */
function addParametersAndReset(player, scene) {
  const panel = element("parameters", HTMLDetailsElement);
  panel.hidden = scene.parameters.length === 0;
  panel.open = player.canvas.clientWidth >= 600;
  const resets = scene.parameters.map((parameter) => addControls(player, parameter));
  const reset = () => {
    resets.forEach((resetOne) => resetOne());
    Object.assign(player, { view: restingView(), time: scene.time, frame: 0 });
    player.change();
  };
  element("reset", HTMLButtonElement).addEventListener("click", reset);
  reset();
}

async function main() {
  const options = new URLSearchParams(location.hash.slice(1));
  const message = element("message", HTMLParagraphElement);
  const canvas = element("picture", HTMLCanvasElement);
  const scene = readScene();
  const time = parseFloat(options.get("time") ?? "");
  if (Number.isFinite(time)) scene.time = time;
  message.textContent = "Preparing the scene…";
  document.body.classList.toggle("bare", options.has("bare"));
  showListing(options.has("bare") ? "" : scene.listing);

  const player = new Player(canvas, scene);
  addParametersAndReset(player, scene);
  addPlayButton(player, scene, options.has("paused") || matchMedia("(prefers-reduced-motion)").matches);
  followGestures(player, scene);
  new ResizeObserver(() => player.change()).observe(canvas);

  try {
    await keepDrawing(player, scene, !options.has("webgl"));
  } catch (error) {
    message.textContent = `This scene cannot be drawn.\n${error instanceof Error ? error.message : error}`;
    message.hidden = false;
    document.body.dataset.state = "failed";
  }
}

main();
