// Keeps the picture up to date. While anything moves, it draws as many pixels as there is time for. When all is
// still, it draws the full picture in strips, and then does nothing until the next change.
/* exported Player */

const FRAME_MS = 1000 / 30;
const STRIP_MS = 60;
const SETTLE_MS = 120;
const FIRST_PIXELS = 20000;
const FEWEST_PIXELS = 4000;

/** What the viewer has done to the scene's own camera, and with the mouse. */
function restingView() {
  return {
    turn: 0, // radians
    rise: 0, // radians
    zoom: 0, // the distance doubles with each step
    right: 0, // picture heights
    up: 0,
    mouse: [0, 0, 0, 0], // iMouse, in picture heights
  };
}

class Player {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Scene} scene
   */
  constructor(canvas, scene) {
    this.canvas = canvas;
    this.inputs = new Inputs(scene);
    this.view = restingView();
    this.time = scene.time;
    this.frame = 0;
    this.playing = false;
    /** How many pixels a moving picture has. */
    this.pixels = FIRST_PIXELS;
    this.changed = true;
    this.wake = () => {};
  }

  /** Says that the picture is out of date. */
  change() {
    this.changed = true;
    if (document.body.dataset.state === "finished") document.body.dataset.state = "drawing";
    this.wake();
  }

  /**
   * Settles at the next change, or after `ms`.
   * @param {number} [ms]
   * @returns {Promise<void>}
   */
  nextChange(ms) {
    return new Promise((resolve) => {
      this.wake = resolve;
      if (this.changed) resolve();
      else if (ms) setTimeout(resolve, ms);
    });
  }

  /**
   * The canvas's size in the screen's own pixels, scaled down to at most `pixels`.
   * @param {Painter} painter
   * @param {number} pixels
   * @returns {[number, number]}
   */
  size(painter, pixels) {
    const width = Math.max(1, this.canvas.clientWidth * devicePixelRatio);
    const height = Math.max(1, this.canvas.clientHeight * devicePixelRatio);
    const scale = Math.min(1, Math.sqrt(pixels / (width * height)), painter.maxSize / Math.max(width, height));
    return [Math.max(1, Math.round(width * scale)), Math.max(1, Math.round(height * scale))];
  }

  /**
   * @param {number} width
   * @param {number} height
   * @param {number} samples 0 for as many as the scene was exported with.
   */
  setInputs(width, height, samples) {
    const { inputs, view } = this;
    const now = new Date();
    const seconds = now.getHours() * 3600 + now.getMinutes() * 60 + now.getSeconds() + now.getMilliseconds() / 1000;
    inputs.set("resolution", width, height, 1);
    inputs.set("time", this.time);
    inputs.set("frame", this.frame);
    inputs.set("date", now.getFullYear(), now.getMonth(), now.getDate(), seconds);
    inputs.set("mouse", ...view.mouse.map((value) => value * height));
    inputs.set("orbit", view.turn, view.rise, view.zoom);
    inputs.set("pan", view.right, view.up);
    inputs.set("samples", samples);
  }

  /**
   * Draws a picture at once, and chooses the next one's size by how long that took. Sizes between the two limits are
   * left alone, so that the picture does not shimmer.
   * @param {Painter} painter
   */
  async drawQuickly(painter) {
    const [width, height] = this.size(painter, this.pixels);
    // A device with time for four times the screen's pixels spends it on anti-aliasing.
    const ample = 4 * width * height;
    this.setInputs(width, height, this.pixels >= ample ? 0 : 1);
    const start = performance.now();
    await painter.draw(this.inputs.buffer, width, height, 0, height);
    painter.show();
    const share = (performance.now() - start) / FRAME_MS;
    if (share > 1) this.pixels = Math.max(FEWEST_PIXELS, width * height * Math.max(0.5, 0.8 / share));
    else if (share < (this.pixels < 2 * width * height ? 0.6 : 0.2)) this.pixels = Math.min(ample, this.pixels * 1.3);
  }

  /**
   * Draws the full picture, unless something changes first. No strip is long enough to stall the screen.
   * @param {Painter} painter
   */
  async drawFully(painter) {
    const [width, height] = this.size(painter, Infinity);
    this.setInputs(width, height, 0);
    let rows = this.pixels / width / 2;
    for (let row = 0; row < height; ) {
      const count = Math.min(height - row, 2 * Math.ceil(rows / 2));
      const start = performance.now();
      await painter.draw(this.inputs.buffer, width, height, row, count);
      if (this.changed) return;
      rows = count * Math.min(2, STRIP_MS / (performance.now() - start));
      row += count;
    }
    painter.show();
    document.body.dataset.state = "finished";
  }

  /** @param {number} seconds */
  setStep(seconds) {
    this.inputs.set("time_delta", seconds);
    this.inputs.set("frame_rate", 1 / seconds);
  }

  /**
   * Settles when the browser takes the GPU away.
   * @param {Painter} painter
   * @param {() => void} onFrame
   */
  async run(painter, onFrame) {
    this.setStep(FRAME_MS / 1000);
    let isLost = false;
    painter.lost.then(() => {
      isLost = true;
      this.change();
    });
    for (let last = NaN; ; ) {
      const now = await new Promise(requestAnimationFrame);
      if (this.playing && now > last) {
        const seconds = Math.min(1, (now - last) / 1000); // a hidden tab gets no frames, and its time stands still
        this.time += seconds;
        this.frame++;
        this.setStep(seconds);
      }
      last = this.playing ? now : NaN;
      if (isLost) return;
      this.changed = false;
      await this.drawQuickly(painter);
      if (isLost) return;
      onFrame();
      if (this.playing) continue;
      await this.nextChange(SETTLE_MS);
      if (!this.changed) await this.drawFully(painter);
      await this.nextChange();
    }
  }
}
