// Drawing with WebGPU.
/* exported openWebGpu */

/**
 * Gives null if the browser has no WebGPU. The canvas is claimed last, so WebGL can still have it after a failure.
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 * @param {Int32Array<ArrayBuffer>[]} data
 * @returns {Promise<Painter | null>}
 */
async function openWebGpu(canvas, scene, data) {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) return null;
  // Unasked, a device allows buffers of 128 MiB, which a large channel passes.
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const device = await adapter.requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } });
  const format = navigator.gpu.getPreferredCanvasFormat();
  const module = device.createShaderModule({ code: scene.wgsl });
  const pipeline = await device.createRenderPipelineAsync({
    layout: "auto",
    vertex: { module, entryPoint: "vertex_main" },
    fragment: { module, entryPoint: "fragment_main", targets: [{ format }] },
  });

  device.pushErrorScope("validation");
  device.pushErrorScope("out-of-memory");
  const uniforms = device.createBuffer({
    size: scene.inputBytes,
    usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
  });
  const buffers = data.map(({ byteLength }) =>
    device.createBuffer({ size: byteLength, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST }));
  const bindings = device.createBindGroup({
    layout: pipeline.getBindGroupLayout(0),
    entries: [uniforms, ...buffers].map((buffer, binding) => ({ binding, resource: { buffer } })),
  });

  const fault = (await device.popErrorScope()) ?? (await device.popErrorScope());
  if (fault) throw new Error(fault.message);

  const context = canvas.getContext("webgpu");
  if (!context) return null;
  context.configure({ device, format, usage: GPUTextureUsage.COPY_DST, alphaMode: "premultiplied" });
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  let picture = device.createTexture({ size: [1, 1], format, usage });

  return {
    name: "WebGPU",
    maxSize: device.limits.maxTextureDimension2D,
    lost: device.lost,

    setData(index, words) {
      device.queue.writeBuffer(buffers[index], 0, words);
    },

    async draw(inputs, width, height, row, rows) {
      if (picture.width !== width || picture.height !== height) {
        picture.destroy();
        picture = device.createTexture({ size: [width, height], format, usage });
      }
      device.queue.writeBuffer(uniforms, 0, inputs);
      const commands = device.createCommandEncoder();
      const pass = commands.beginRenderPass({
        colorAttachments: [{ view: picture.createView(), loadOp: "load", storeOp: "store" }],
      });
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, bindings);
      pass.setScissorRect(0, row, width, rows);
      pass.draw(3);
      pass.end();
      device.queue.submit([commands.finish()]);
      await device.queue.onSubmittedWorkDone().catch(() => device.lost);
    },

    show() {
      const { width, height } = picture;
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      const commands = device.createCommandEncoder();
      commands.copyTextureToTexture({ texture: picture }, { texture: context.getCurrentTexture() }, [width, height]);
      device.queue.submit([commands.finish()]);
    },
  };
}
