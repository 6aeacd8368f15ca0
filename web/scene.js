// What `zeroset export` writes into the page, and the buffer of inputs that both shaders read.
// The page's scripts share one scope.
/* exported element, readScene, Inputs, unpackData */

/**
 * @typedef {"resolution" | "time" | "mouse" | "date" | "time_delta" | "frame_rate" | "frame" | "samples" | "orbit"
 *   | "pan"} InputName
 *
 * @typedef {object} Parameter
 * @property {string} name
 * @property {"float" | "int" | "bool"} type
 * @property {number} offset In bytes.
 * @property {boolean} isColor
 * @property {number[]} initial
 * @property {[number, number]} [range]
 *
 * @typedef {object} Scene
 * @property {number} time
 * @property {number} inputBytes
 * @property {Record<InputName, {offset: number, isInteger: boolean, used: boolean}>} inputs
 * @property {Parameter[]} parameters
 * @property {{packed: string, isKeyboard: boolean}[]} data The buffers that the shaders read.
 * @property {number} dataRowWords The width of the textures that hold them in WebGL.
 * @property {string} listing
 * @property {string} wgsl
 * @property {string} glsl
 */

/**
 * Draws with one graphics API. A picture is built out of sight, so it can take many short draws.
 * @typedef {object} Painter
 * @property {string} name
 * @property {number} maxSize Of a picture's side.
 * @property {(inputs: ArrayBuffer, width: number, height: number, row: number, rows: number) => Promise<void>} draw
 *   Settles when the GPU has drawn those rows.
 * @property {(index: number, words: Int32Array<ArrayBuffer>) => void} setData Fills one of the scene's buffers.
 * @property {() => void} show Puts the picture on the canvas, at the picture's size.
 * @property {Promise<unknown>} lost Settles if the browser takes the GPU away.
 */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${id}.`);
  return found;
}

/** @returns {Scene} */
function readScene() {
  return JSON.parse(element("scene", HTMLScriptElement).text);
}

/**
 * Undoes base 64, deflating, and to_changes() of src/export/page.c.
 * @param {string} packed
 * @returns {Promise<Int32Array<ArrayBuffer>>}
 */
async function unpackData(packed) {
  const characters = atob(packed);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const planes = new Uint8Array(await new Response(stream).arrayBuffer());
  const words = new Int32Array(planes.length / 4);
  for (let i = 0, count = words.length, red = 0, green = 0, blue = 0, alpha = 0; i < count; i++) {
    red = (red + planes[i]) & 255;
    green = (green + planes[i] + planes[count + i]) & 255;
    blue = (blue + planes[i] + planes[count + i] + planes[2 * count + i]) & 255;
    alpha = (alpha + planes[3 * count + i]) & 255;
    words[i] = red | (green << 8) | (blue << 16) | (alpha << 24);
  }
  return words;
}

class Inputs {
  /** @param {Scene} scene */
  constructor(scene) {
    this.layout = scene.inputs;
    this.buffer = new ArrayBuffer(scene.inputBytes);
  }

  /**
   * @param {InputName} name
   * @param {number[]} values
   */
  set(name, ...values) {
    const { offset, isInteger } = this.layout[name];
    new (isInteger ? Int32Array : Float32Array)(this.buffer, offset).set(values);
  }

  /**
   * @param {Parameter} parameter
   * @param {number[]} values
   */
  setParameter(parameter, values) {
    new (parameter.type === "float" ? Float32Array : Int32Array)(this.buffer, parameter.offset).set(values);
  }
}
