// A sound's setting, and the one check that all text passes on its way to Pd: typed, linked or from the help.

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const COUNTS = { number: [1], wheels: [1, 4], point: [3], list: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12] };
const WANTED = { number: "one number", wheels: "one number or four", point: "three numbers", list: "1 to 12 numbers" };
/** The greatest seed that Pd's numbers hold exactly in a box. */
export const LAST_SEED = 999999;

/** Text that is not what a parameter takes. */
export class Refusal extends Error {}

/** @param {Quantity} quantity @param {string} word */
export function readNumber({ name, min, max, unit }, word) {
  const number = NUMBER.test(word) ? Number(Number(word).toPrecision(6)) : NaN;
  if (number >= min && number <= max) return number;
  throw new Refusal(`${name} takes a number from ${min} to ${max} ${unit === "factor" ? "" : unit}`.trim());
}

/** @param {Sound} sound @param {string} key such as "rate", "gain bed" or "solo" @returns {Param} */
export function paramOf(sound, key) {
  const layers = sound.layers.map((layer) => layer.name);
  const [name, layer, ...rest] = key.split(" ");
  if (key === "solo" && layers.length) return { ...sound.tuning[0], name, shape: "number", choices: layers };
  const rows = layer === undefined ? [...sound.params, ...sound.tuning] : layers.includes(layer) ? sound.tuning : [];
  const param = rows.find((row) => row.name === name);
  if (!param || rest.length) throw new Refusal(`${sound.name} has no control called “${key.slice(0, 40)}”`);
  return param;
}

/** @param {Param} param @param {string[]} words @returns {Value} */
export function readValue(param, words) {
  const counts = COUNTS[param.shape];
  if (param.choices.length) {
    if (counts.includes(words.length) && words.every((word) => param.choices.includes(word))) return words;
    throw new Refusal(`${param.name} takes one of ${param.choices.join(", ")}`);
  }
  if (!counts.includes(words.length)) throw new Refusal(`${param.name} takes ${WANTED[param.shape]}`);
  return words.map((word) => readNumber(param, word)).map((number) => (param.whole ? Math.round(number) : number));
}

/** @param {Param} param */
export const isSwitch = ({ choices, whole, min, max }) => !choices.length && whole && min === 0 && max === 1;

/** @param {Sound} sound @param {string} message */
const isEvent = (sound, message) => sound.events.some(({ name }) => name === message.split(" ")[0]);

/** The value that a message of the help patch leaves behind, or nothing for an event.
 * @param {Sound} sound @param {string} message @returns {[string, Value] | undefined} */
function readMessage(sound, message) {
  const all = message.split(" ");
  const [name, ...words] = all[0] === "ramp" ? all.slice(1, -1) : all;
  if (isEvent(sound, message)) return undefined;
  const isLayered = words.length === 2 && sound.layers.some((layer) => layer.name === words[0]);
  const key = isLayered ? `${name} ${words.shift()}` : name;
  return [key, message === "solo" ? [] : readValue(paramOf(sound, key), words)];
}

/** Undefined if a setting cannot hold one of them. @param {Sound} sound @param {string[]} messages */
export function valuesIn(sound, messages) {
  try {
    return new Map(messages.map((message) => readMessage(sound, message)).filter((pair) => pair !== undefined));
  } catch (fault) {
    if (fault instanceof Refusal) return undefined;
    throw fault;
  }
}

/** As its help patch starts it. @param {Sound} sound @returns {Setting} */
export function exampleOf(sound) {
  const values = valuesIn(sound, sound.start);
  if (!values) throw new Error(`the example of ${sound.name} has a flag that is not a control`);
  return { sound, values, book: false, automatic: sound.automatic !== null };
}

/** @param {Map<string, Value>} values */
export const messagesOf = (values) => [...values].map(([key, value]) => [key, ...value].join(" "));

/** @param {Pick<Setting, "sound" | "values">} setting */
export const boxOf = ({ sound, values }) => [sound.name, ...messagesOf(values)].join(" -");

/** @param {Setting} setting */
export const methodOf = ({ sound, book }) => (book && sound.book ? sound.book : sound);

/** @param {Setting} setting @param {number} seed @returns {Score} */
export function scoreOf(setting, seed) {
  const { rig, channels } = methodOf(setting);
  return { rig, channels, seed, automatic: setting.automatic, messages: messagesOf(setting.values) };
}

/** The parameters that differ between the choices of this one, as those of a preset do.
 * @param {import("./engine.js").Engine} engine @param {Sound} sound @param {Param} param */
function governedBy(engine, sound, { name, choices }) {
  const [first, ...others] = choices.map((choice) => engine.valuesOf(`${sound.name} -${name} ${choice}`));
  return [...first.keys()].filter((key) => others.some((other) => `${other.get(key)}` !== `${first.get(key)}`));
}

/** The switches that these events flip, as `stop` sets `running`.
 * @param {import("./engine.js").Engine} engine @param {Setting} setting @param {string[]} messages */
export function switchedBy(engine, setting, messages) {
  const events = messages.filter((message) => isEvent(setting.sound, message));
  const names = setting.sound.params.filter(isSwitch).map(({ name }) => name);
  if (!events.length || !names.length) return [];
  const [before, after] = [[], events].map((sent) => engine.numbersAfter(boxOf(setting), sent, names));
  return [...after].filter(([name, number]) => number !== before.get(name));
}

/** The choices that these values make by the way, where the rest of the setting would undo them. A throttle
 * makes an engine `follow` it, but in a box, which has no order, an earlier rpm would win.
 * @param {import("./engine.js").Engine} engine @param {Setting} setting @param {Map<string, Value>} values */
function claimedBy(engine, setting, values) {
  const { sound } = setting, names = sound.params.filter(({ choices }) => choices.length).map(({ name }) => name);
  if (!names.length) return new Map();
  const [plain, alone, whole] = [sound.name, boxOf({ sound, values }), boxOf(setting)].map((box) => engine.valuesOf(box));
  return new Map([...alone].filter(([name, value]) =>
    names.includes(name) && `${value}` !== `${plain.get(name)}` && `${value}` !== `${whole.get(name)}`));
}

/** Takes new values into a setting. As in Pd, a new preset replaces earlier values, but not these. Returns
 * the messages that must go out with them, so that a running sound stays the same as the setting's box.
 * @param {import("./engine.js").Engine} engine @param {Setting} setting @param {Map<string, Value>} values */
export function change(engine, setting, values) {
  const before = engine.valuesOf(boxOf(setting));
  const chosen = setting.sound.params.filter(({ name, choices }) =>
    choices.length && values.has(name) && `${values.get(name)}` !== `${before.get(name)}`);
  for (const key of chosen.flatMap((param) => governedBy(engine, setting.sound, param))) setting.values.delete(key);
  const again = chosen.length ? messagesOf(new Map([...setting.values].filter(([key]) => !values.has(key)))) : [];
  for (const [key, value] of values) {
    if (value.length) setting.values.set(key, value);
    else setting.values.delete(key);
  }
  const claimed = claimedBy(engine, setting, values);
  for (const [name, value] of claimed) setting.values.set(name, value);
  return [...again, ...messagesOf(claimed)];
}
