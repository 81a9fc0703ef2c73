// A slider with a typed value and its unit.
import { make } from "./dom.js";
import { Refusal, readValue } from "./setting.js";

const LOGARITHMIC_RATIO = 50, STEPS = 100;

/** How the slider's places map to values. As in the help, a wide range from above 0 is logarithmic.
 * @param {Param} param */
function scaleOf({ low, high, whole }) {
  if (low > 0 && high >= LOGARITHMIC_RATIO * low && !whole) {
    return {
      range: { min: "0", max: `${STEPS}`, step: "1" },
      valueAt: (/** @type {number} */ place) => Number((low * (high / low) ** (place / STEPS)).toPrecision(3)),
      placeOf: (/** @type {number} */ value) => (STEPS * Math.log(value / low)) / Math.log(high / low),
    };
  }
  const step = Math.max(Number(whole), Number(`1e${Math.floor(Math.log10((high - low) / 70))}`));
  return { range: { min: `${low}`, max: `${high}`, step: `${step}` }, valueAt: Number, placeOf: Number };
}

/** @param {string} label @param {Param} param @param {(value: Value) => void} onValue */
export function field(label, param, onValue) {
  const { range, valueAt, placeOf } = scaleOf(param);
  const unit = param.unit === "factor" ? "×" : param.unit;
  const slider = make("input", { type: "range", ariaLabel: label, ...range });
  const text = make("input", { type: "text", ariaLabel: `${label} value`, autocomplete: "off", spellcheck: false });

  /** @param {string} fault */
  function flag(fault) {
    text.setCustomValidity(fault);
    text.ariaInvalid = String(fault !== "");
  }

  /** @param {Value} value */
  function show(value) {
    text.value = (param.shape === "wheels" && new Set(value).size === 1 ? value.slice(0, 1) : value).join(" ");
    slider.value = `${placeOf(Number(value[0]))}`;
    slider.ariaValueText = `${text.value} ${unit}`.trim();
    flag("");
  }

  slider.oninput = () => onValue([Math.min(Math.max(valueAt(slider.valueAsNumber), param.low), param.high)]);
  text.oninput = () => flag("");
  text.onchange = () => {
    try {
      onValue(readValue(param, text.value.trim().replace(/,(?=\d)/g, ".").split(/[\s,]+/)));
    } catch (fault) {
      if (!(fault instanceof Refusal)) throw fault;
      flag(fault.message);
      text.reportValidity();
    }
  };
  const inputs = param.shape === "point" || param.shape === "list" ? [text] : [slider, text];
  return { element: make("div", { className: "field" }, ...inputs, make("span", { className: "unit" }, unit)), show };
}
