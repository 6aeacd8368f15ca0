// Shadertoy's keyboard channel: for each key code, whether it is held, was pressed in this frame, and is toggled.
/* exported followKeyboard */

const KEY_CODES = 256;

/**
 * Returns a function to call after each frame.
 * @param {Player} player
 * @param {Scene} scene
 * @param {Painter["setData"]} setData
 * @returns {() => void}
 */
function followKeyboard(player, scene, setData) {
  if (!scene.data.some(({ isKeyboard }) => isKeyboard)) return () => {};
  const words = new Int32Array(3 * KEY_CODES);
  const [held, pressed, toggled] = [0, 1, 2].map((row) =>
    new Float32Array(words.buffer, 4 * KEY_CODES * row, KEY_CODES));
  const send = () => {
    scene.data.forEach(({ isKeyboard }, index) => isKeyboard && setData(index, words));
    player.change();
  };

  player.canvas.addEventListener("keydown", (event) => {
    if (event.key === " " || event.key.startsWith("Arrow")) event.preventDefault();
    if (event.repeat) return;
    held[event.keyCode] = pressed[event.keyCode] = 1;
    toggled[event.keyCode] = 1 - toggled[event.keyCode];
    send();
  });
  player.canvas.addEventListener("keyup", (event) => {
    held[event.keyCode] = 0;
    send();
  });
  player.canvas.addEventListener("blur", () => {
    held.fill(0);
    send();
  });
  player.canvas.focus({ preventScroll: true });

  // A press that comes while a frame is being drawn belongs to the next one, and `changed` tells of it.
  return () => {
    if (player.changed || !pressed.includes(1)) return;
    pressed.fill(0);
    send();
  };
}
