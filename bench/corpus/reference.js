// Plays a Shadertoy shader in WebGL 2, with the driver's own samplers and derivatives. browser.py calls play().
// @ts-check
"use strict";

/**
 * @typedef {{width: number, height: number, depth: number, red: boolean, layers: string[]}} Texels
 * @typedef {{channel: number, shape: "2D" | "Cube" | "3D", filter: string, repeats: boolean,
 *            texels?: Texels, pass?: number}} Input
 * @typedef {{type: string, code: string, inputs: Input[]}} Pass
 * @typedef {{width: number, height: number, start: number, fps: number, frame: number, passes: Pass[]}} Job
 * @typedef {{texture: WebGLTexture | null, width: number, height: number, depth: number}} Texture
 */

const gl = /** @type {WebGL2RenderingContext} */ (
    new OffscreenCanvas(1, 1).getContext("webgl2", {antialias: false, depth: false}));
gl.getExtension("EXT_color_buffer_float");
gl.getExtension("OES_texture_float_linear");

const CUBE_SIDE = 1024;
const TARGETS = {"2D": gl.TEXTURE_2D, "Cube": gl.TEXTURE_CUBE_MAP, "3D": gl.TEXTURE_3D};
const VERTEX = "void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }";
const INPUTS = `precision highp float; precision highp int; precision highp sampler3D;
    #define HW_PERFORMANCE 1
    uniform vec3 iResolution, iChannelResolution[4]; uniform vec4 iMouse, iDate; uniform int iFrame, face_;
    uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
    void st_assert(bool holds) {} void st_assert(bool holds, int color) {}\n`;
const IMAGE_MAIN = "out vec4 out_; void main() { vec4 c = vec4(0); mainImage(c, gl_FragCoord.xy); out_ = c; }";
const CUBE_MAIN = `out vec4 out_; void main() {
    vec2 p = 2. * gl_FragCoord.xy / iResolution.xy - 1.;
    vec3 faces[6] = vec3[](vec3(1, -p.y, -p.x), vec3(-1, -p.y, p.x), vec3(p.x, 1, p.y), vec3(p.x, -1, -p.y),
                           vec3(p.x, -p.y, 1), vec3(-p.x, -p.y, -1));
    mainCubemap(out_, gl_FragCoord.xy, vec3(0), normalize(faces[face_])); }`;

/** @type {(() => void)[]} */
const cleanUps = [];

/** @param {Pass} pass */
function link(pass) {
    const samplers = [0, 1, 2, 3].map(
        n => `uniform sampler${pass.inputs.find(i => i.channel === n)?.shape ?? "2D"} iChannel${n};\n`);
    // The entry point comes first, as on the site, where the shader's macros cannot reach it.
    const fragment = pass.type === "cubemap"
        ? `void mainCubemap(out vec4 c, vec2 f, vec3 o, vec3 d);\n${CUBE_MAIN}\n${pass.code}\n`
        : `void mainImage(out vec4 c, vec2 f);\n${IMAGE_MAIN}\n${pass.code}\n`;
    const program = /** @type {WebGLProgram} */ (gl.createProgram());
    cleanUps.push(() => gl.deleteProgram(program));
    for (const stage of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
        const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
        const source = stage === gl.VERTEX_SHADER ? VERTEX : INPUTS + samplers.join("") + fragment;
        gl.shaderSource(shader, `#version 300 es\n${source}`);
        gl.compileShader(shader);
        if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader) ?? "");
        gl.attachShader(program, shader);
        gl.deleteShader(shader);
    }
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program) ?? "");
    return program;
}

/** @param {Input["shape"]} shape @param {number} format @param {number} width @param {number} height */
function allocate(shape, format, width, height, depth = 1) {
    const texture = gl.createTexture();
    cleanUps.push(() => gl.deleteTexture(texture));
    const levels = 1 + Math.floor(Math.log2(Math.max(width, height)));
    gl.bindTexture(TARGETS[shape], texture);
    if (shape === "3D") gl.texStorage3D(gl.TEXTURE_3D, levels, format, width, height, depth);
    else gl.texStorage2D(TARGETS[shape], levels, format, width, height);
    return {texture, width, height, depth};
}

/** @param {Input["shape"]} shape @param {Texels} texels */
function upload(shape, {width, height, depth, red, layers}) {
    const made = allocate(shape, red ? gl.R8 : gl.RGBA8, width, height, depth);
    const format = red ? gl.RED : gl.RGBA;
    layers.forEach((layer, face) => {
        const bytes = Uint8Array.from(atob(layer), c => c.charCodeAt(0));
        const target = shape === "Cube" ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + face : TARGETS[shape];
        if (shape === "3D") gl.texSubImage3D(target, 0, 0, 0, 0, width, height, depth, format, gl.UNSIGNED_BYTE, bytes);
        else gl.texSubImage2D(target, 0, 0, 0, width, height, format, gl.UNSIGNED_BYTE, bytes);
    });
    gl.generateMipmap(TARGETS[shape]);
    return made;
}

/** @param {WebGLProgram} program @param {Input} input @param {Texture} bound */
function bind(program, input, {texture, width, height, depth}) {
    const target = TARGETS[input.shape];
    const filter = input.filter === "nearest" ? gl.NEAREST : gl.LINEAR;
    gl.activeTexture(gl.TEXTURE0 + input.channel);
    gl.bindTexture(target, texture);
    gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, filter);
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, input.filter === "mipmap" ? gl.LINEAR_MIPMAP_LINEAR : filter);
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R])
        gl.texParameteri(target, axis, input.repeats ? gl.REPEAT : gl.CLAMP_TO_EDGE);
    if (input.filter === "mipmap" && input.pass !== undefined) gl.generateMipmap(target);
    gl.uniform3f(gl.getUniformLocation(program, `iChannelResolution[${input.channel}]`), width, height, depth);
}

/** @param {WebGLProgram} program @param {Job} job @param {number} frame */
function startPass(program, job, frame) {
    const at = (/** @type {string} */ name) => gl.getUniformLocation(program, name);
    const time = job.start + frame / job.fps;
    gl.useProgram(program);
    gl.uniform1f(at("iTime"), time);
    gl.uniform1f(at("iTimeDelta"), 1 / job.fps);
    gl.uniform1f(at("iFrameRate"), job.fps);
    gl.uniform1f(at("iSampleRate"), 44100);
    gl.uniform1i(at("iFrame"), frame);
    gl.uniform4f(at("iDate"), 2000, 0, 1, time);
    for (let channel = 0; channel < 4; channel++) {
        gl.uniform1i(at(`iChannel${channel}`), channel);
        gl.activeTexture(gl.TEXTURE0 + channel);
        for (const target of Object.values(TARGETS)) gl.bindTexture(target, null);
    }
}

/** @param {WebGLProgram} program @param {boolean} cube @param {Texture} target */
function draw(program, cube, {texture, width, height}) {
    gl.uniform3f(gl.getUniformLocation(program, "iResolution"), width, height, 1);
    gl.viewport(0, 0, width, height);
    for (let face = 0; face < (cube ? 6 : 1); face++) {
        gl.uniform1i(gl.getUniformLocation(program, "face_"), face);
        const side = cube ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + face : gl.TEXTURE_2D;
        gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, side, texture, 0);
        gl.drawArrays(gl.TRIANGLES, 0, 3);
    }
}

/** The passes are in the order in which they run, the Image last. Gives its RGBA bytes in base 64.
 * @param {Job} job */
function play(job) {
    cleanUps.splice(0).forEach(cleanUp => cleanUp());
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    const programs = job.passes.map(link);
    const pictures = job.passes.map(pass => pass.inputs.map(i => i.texels && upload(i.shape, i.texels)));
    const targets = job.passes.map(({type}) => [0, 1].map(
        () => type === "cubemap" ? allocate("Cube", gl.RGBA16F, CUBE_SIDE, CUBE_SIDE)
                                 : allocate("2D", type === "image" ? gl.RGBA8 : gl.RGBA32F, job.width, job.height)));
    for (let frame = 0; frame <= job.frame; frame++)
        job.passes.forEach((pass, n) => {
            if (pass.type === "image" && frame < job.frame) return;
            startPass(programs[n], job, frame);
            pass.inputs.forEach((input, k) => {
                const texture = input.pass === undefined ? pictures[n][k] : targets[input.pass][0];
                if (texture) bind(programs[n], input, texture);
            });
            draw(programs[n], pass.type === "cubemap", targets[n][1]);
            targets[n].reverse();
        });
    const bytes = new Uint8Array(4 * job.width * job.height);
    gl.readPixels(0, 0, job.width, job.height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    const problem = gl.getError();
    if (problem) throw new Error(`WebGL error ${problem}`);
    return btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(""));
}

Object.assign(globalThis, {play});
