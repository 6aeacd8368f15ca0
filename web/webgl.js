// Drawing with WebGL 2.
/* exported openWebGl */

const WHOLE_PICTURE_VERTICES = `#version 300 es
void main() { gl_Position = vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID >> 1) * 4 - 1, 0, 1); }`;

/**
 * WebGL has no promises: its work is asked about until it is done.
 * @param {() => boolean} isPending
 * @returns {Promise<void>}
 */
async function whilePending(isPending) {
  while (isPending()) await new Promise((resolve) => setTimeout(resolve, 1));
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {string} fragmentSource
 * @returns {Promise<WebGLProgram>}
 */
async function linkProgram(gl, fragmentSource) {
  const parallel = gl.getExtension("KHR_parallel_shader_compile");
  const program = gl.createProgram();
  const shaders = [WHOLE_PICTURE_VERTICES, fragmentSource].map((source, isFragment) => {
    const shader = gl.createShader(isFragment ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
    if (!shader) throw new Error("WebGL could not make a shader.");
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  if (parallel) await whilePending(() => !gl.getProgramParameter(program, parallel.COMPLETION_STATUS_KHR));
  if (gl.getProgramParameter(program, gl.LINK_STATUS) || gl.isContextLost()) return program;
  throw new Error(shaders.map((shader) => gl.getShaderInfoLog(shader)).join("") + gl.getProgramInfoLog(program));
}

/**
 * Puts words in the rows of the active unit's texture.
 * @param {WebGL2RenderingContext} gl
 * @param {Int32Array} words
 * @param {number} width
 */
function uploadData(gl, words, width) {
  const height = Math.ceil(words.length / width);
  if (gl.isContextLost()) return;
  if (height > gl.getParameter(gl.MAX_TEXTURE_SIZE)) throw new Error("A channel or table is too large for this GPU.");
  const rows = new Int32Array(width * height);
  rows.set(words);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.R32I, width, height, 0, gl.RED_INTEGER, gl.INT, rows);
}

/**
 * Gives null if the browser has no WebGL 2.
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 * @returns {Promise<Painter | null>}
 */
async function openWebGl(canvas, scene) {
  const gl = canvas.getContext("webgl2", { antialias: false, depth: false, powerPreference: "high-performance" });
  if (!gl) return null;
  if (gl.isContextLost()) await new Promise((resolve) => canvas.addEventListener("webglcontextrestored", resolve));
  // A browser restores the context only if the event of its loss is cancelled.
  const lost = new Promise((resolve) =>
    canvas.addEventListener("webglcontextlost", (event) => resolve(event.preventDefault())));
  const program = await linkProgram(gl, scene.glsl);
  gl.useProgram(program);
  gl.disable(gl.DITHER);
  gl.hint(gl.FRAGMENT_SHADER_DERIVATIVE_HINT, gl.NICEST);
  gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, gl.createBuffer());
  scene.data.forEach((_, unit) => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.uniform1i(gl.getUniformLocation(program, `zs_data${unit}`), unit);
  });

  const picture = { target: gl.createFramebuffer(), pixels: gl.createRenderbuffer(), width: 0, height: 0 };
  gl.bindRenderbuffer(gl.RENDERBUFFER, picture.pixels);
  gl.bindFramebuffer(gl.FRAMEBUFFER, picture.target);
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, picture.pixels);

  return {
    name: "WebGL 2",
    maxSize: gl.getParameter(gl.MAX_RENDERBUFFER_SIZE),
    lost,

    setData(index, words) {
      gl.activeTexture(gl.TEXTURE0 + index);
      uploadData(gl, words, scene.dataRowWords);
    },

    async draw(inputs, width, height, row, rows) {
      if (picture.width !== width || picture.height !== height) {
        gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, width, height);
        Object.assign(picture, { width, height });
      }
      gl.bindFramebuffer(gl.FRAMEBUFFER, picture.target);
      gl.bufferData(gl.UNIFORM_BUFFER, inputs, gl.DYNAMIC_DRAW);
      gl.viewport(0, 0, width, height);
      gl.enable(gl.SCISSOR_TEST);
      gl.scissor(0, row, width, rows);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      gl.disable(gl.SCISSOR_TEST);
      const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
      gl.flush();
      await whilePending(() => fence !== null && gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED);
      gl.deleteSync(fence);
      if (gl.isContextLost()) await lost;
    },

    show() {
      const { width, height } = picture;
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    },
  };
}
