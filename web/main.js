// Starts the page. The options after `#` in its address are described in docs/web.md.

/**
 * WebGPU if it works, or else WebGL 2.
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 * @param {boolean} tryWebGpu
 * @returns {Promise<Painter>}
 */
async function openPainter(canvas, scene, tryWebGpu) {
  const data = await Promise.all(scene.data.map(({ packed }) => unpackData(packed)));
  const first = tryWebGpu ? await openWebGpu(canvas, scene, data).catch((error) => console.warn(error)) : null;
  const painter = first ?? (await openWebGl(canvas, scene));
  data.forEach((words, index) => painter?.setData(index, words));
  if (painter) return painter;
  throw new Error("It needs WebGPU or WebGL 2, and this browser offers neither. " +
    "Turn on hardware acceleration in the browser's settings, or try another browser.");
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
    const painter = await openPainter(canvas, scene, !options.has("webgl"));
    element("api", HTMLSpanElement).textContent = painter.name;
    document.body.dataset.state = "drawing";
    const endKeyPresses = followKeyboard(player, scene, painter);
    await Promise.race([painter.lost, player.run(painter, () => {
      endKeyPresses();
      message.hidden = true;
      element("clock", HTMLSpanElement).textContent = `${player.time.toFixed(1)} s`;
    })]);
    throw new Error("The browser took the GPU away from the page. Reload it to try again.");
  } catch (error) {
    message.textContent = `This scene cannot be drawn.\n${error instanceof Error ? error.message : error}`;
    message.hidden = false;
    document.body.dataset.state = "failed";
  }
}

main();
