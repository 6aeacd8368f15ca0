// A control for each of the scene's parameters.
/* exported addControls */

/**
 * Adds a labelled input to the panel.
 * @param {string} name
 * @param {Record<string, string>} properties
 * @returns {HTMLInputElement}
 */
function addInput(name, properties) {
  const panel = element("controls", HTMLDivElement);
  const input = Object.assign(document.createElement("input"), { id: `input-${panel.children.length}` }, properties);
  const label = Object.assign(document.createElement("label"), { textContent: name, title: name, htmlFor: input.id });
  panel.append(label, input);
  return input;
}

/**
 * Each of these adds a control that edits `values` and then calls `onEdit`. It returns a function that shows them.
 * @callback ControlMaker
 * @param {Parameter} parameter
 * @param {number[]} values
 * @param {number} component
 * @param {() => void} onEdit
 * @returns {() => void}
 */

/**
 * @param {Parameter} parameter
 * @param {number} component
 */
function componentName({ name, initial, isColor }, component) {
  return initial.length > 1 ? `${name}.${(isColor ? "rgba" : "xyzw")[component]}` : name;
}

/** @type {ControlMaker} */
function addCheckbox(parameter, values, component, onEdit) {
  const box = addInput(componentName(parameter, component), { type: "checkbox" });
  box.addEventListener("input", () => {
    values[component] = Number(box.checked);
    onEdit();
  });
  return () => (box.checked = values[component] !== 0);
}

/**
 * The field beside the slider takes any number. Without a range from the scene, the slider centres on the value.
 * @type {ControlMaker}
 */
function addSlider(parameter, values, component, onEdit) {
  const isWhole = parameter.type === "int";
  const reach = parameter.isColor ? 0.5 : Math.abs(values[component]) || (isWhole ? 10 : 1);
  const middle = parameter.isColor ? 0.5 : values[component];
  const [min, max] = (parameter.range ?? [middle - reach, middle + reach]).map(String);
  const [name, step] = [componentName(parameter, component), isWhole ? "1" : "any"];
  const slider = addInput(name, { type: "range", min, max, step });
  const field = Object.assign(document.createElement("input"), { type: "number", step, ariaLabel: `${name} value` });
  slider.after(field);

  slider.addEventListener("input", () => {
    const decimals = Math.min(20, Math.max(0, 3 - Math.ceil(Math.log10(Number(max) - Number(min)))));
    field.valueAsNumber = values[component] = Number(slider.valueAsNumber.toFixed(decimals));
    onEdit();
  });
  field.addEventListener("input", () => {
    if (!field.value || !field.validity.valid) return;
    slider.valueAsNumber = values[component] = field.valueAsNumber;
    onEdit();
  });
  return () => (slider.valueAsNumber = field.valueAsNumber = values[component]);
}

/**
 * Edits the first three components.
 * @type {ControlMaker}
 */
function addColorPicker(parameter, values, _component, onEdit) {
  const picker = addInput(parameter.name, { type: "color" });
  picker.addEventListener("input", () => {
    for (let i = 0; i < 3; i++) values[i] = parseInt(picker.value.slice(1 + 2 * i, 3 + 2 * i), 16) / 255;
    onEdit();
  });
  /** @param {number} value */
  const hex = (value) => Math.round(255 * Math.min(Math.max(value, 0), 1)).toString(16).padStart(2, "0");
  return () => (picker.value = `#${values.slice(0, 3).map(hex).join("")}`);
}

/**
 * Returns a function that puts the parameter at its initial value.
 * @param {Player} player
 * @param {Parameter} parameter
 * @returns {() => void}
 */
function addControls(player, parameter) {
  const values = [...parameter.initial];
  const onEdit = () => {
    player.inputs.setParameter(parameter, values);
    player.change();
  };
  const shows = parameter.isColor ? [addColorPicker(parameter, values, 0, onEdit)] : [];
  for (let i = parameter.isColor ? 3 : 0; i < values.length; i++) {
    shows.push((parameter.type === "bool" ? addCheckbox : addSlider)(parameter, values, i, onEdit));
  }
  return () => {
    values.splice(0, values.length, ...parameter.initial);
    shows.forEach((show) => show());
    onEdit();
  };
}
