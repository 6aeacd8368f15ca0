// Moves the camera by mouse, touch and keys, and gives `iMouse` to scenes that read it.
/* exported followGestures */

/** @typedef {{x: number, y: number}} Point In picture heights from the bottom left. */

/**
 * A drag across the picture's height is half a turn.
 * @param {Player} player
 * @param {number} right In picture heights, as the hand moved.
 * @param {number} up
 */
function orbit({ view }, right, up) {
  view.turn -= right * Math.PI;
  view.rise = Math.min(Math.max(view.rise - up * Math.PI, -2), Math.PI / 2);
}

/**
 * The middle of the pointers, and their mean distance from it.
 * @param {Point[]} points
 */
function gather(points) {
  /** @param {(point: Point) => number} measure */
  const mean = (measure) => points.reduce((sum, point) => sum + measure(point), 0) / points.length;
  const [x, y] = [mean((point) => point.x), mean((point) => point.y)];
  return { x, y, spread: mean((point) => Math.hypot(point.x - x, point.y - y)) };
}

/**
 * One pointer orbits, or pans with Shift or another button. Two pan and pinch. Where the scene reads `iMouse`, one
 * plain pointer goes there, and orbiting takes Ctrl or Alt.
 * @param {Player} player
 * @param {boolean} hasCamera
 * @param {boolean} readsMouse
 */
function followPointers(player, hasCamera, readsMouse) {
  const { canvas } = player;
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @param {PointerEvent} event */
  const locate = (event) => ({ x: event.offsetX / canvas.clientHeight, y: 1 - event.offsetY / canvas.clientHeight });
  /** @param {PointerEvent} event */
  const isForScene = (event) =>
    readsMouse && pointers.size === 1 && event.buttons === 1 && !(event.ctrlKey || event.altKey || event.shiftKey);

  canvas.addEventListener("pointerdown", (event) => {
    const at = locate(event);
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, at);
    if (!isForScene(event)) return;
    player.view.mouse = [at.x, at.y, at.x, at.y];
    player.change();
  });

  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const { view } = player;
    const before = gather([...pointers.values()]);
    const after = gather([...pointers.set(event.pointerId, locate(event)).values()]);
    if (isForScene(event)) {
      view.mouse = [after.x, after.y, view.mouse[2], -Math.abs(view.mouse[3])];
    } else if (!hasCamera) {
      return;
    } else if (pointers.size > 1 || event.shiftKey || event.buttons !== 1) {
      view.right -= after.x - before.x;
      view.up -= after.y - before.y;
      if (before.spread && after.spread) view.zoom += Math.log2(before.spread / after.spread);
    } else {
      orbit(player, after.x - before.x, after.y - before.y);
    }
    player.change();
  });

  canvas.addEventListener("lostpointercapture", (event) => {
    pointers.delete(event.pointerId);
    if (!readsMouse) return;
    player.view.mouse = player.view.mouse.map((value, i) => (i < 2 ? value : -Math.abs(value)));
    player.change();
  });
}

/**
 * @param {Player} player
 * @param {Scene} scene
 */
function followGestures(player, scene) {
  const { canvas } = player;
  const hasCamera = scene.inputs.orbit.used;
  followPointers(player, hasCamera, scene.inputs.mouse.used);
  if (!hasCamera) return;

  canvas.classList.toggle("orbits", !scene.inputs.mouse.used);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    player.view.zoom += event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 600 : 15);
    player.change();
  }, { passive: false });

  if (scene.data.some(({ isKeyboard }) => isKeyboard)) return;
  /** @type {Record<string, [number, number, number] | undefined>} */
  const keys = {
    ArrowLeft: [-1, 0, 0], ArrowRight: [1, 0, 0], ArrowUp: [0, 1, 0], ArrowDown: [0, -1, 0],
    "+": [0, 0, -1], "=": [0, 0, -1], "-": [0, 0, 1],
  };
  canvas.addEventListener("keydown", (event) => {
    const move = keys[event.key];
    if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    orbit(player, move[0] / 30, move[1] / 30);
    player.view.zoom += move[2] / 6;
    player.change();
  });
}
