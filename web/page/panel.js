// All that the page shows of one sound: its text, and a control for every row of its tables.
import { byId, make, note, radios, section } from "./dom.js";
import { field } from "./field.js";
import { boxOf, isSwitch, valuesIn } from "./setting.js";

/** @type {Record<string, string>} */
const TUNERS = { pitch: "lower or higher, semitones", gain: "quieter or louder, dB", length: "shorter or longer, ×" };
const OURS = "unsampled", BOOK = "The book’s method";

/** @param {Node} name @param {Node} control @param {string} meaning */
const row = (name, control, meaning) => make("div", { className: "row" }, name, control, note(meaning));

/** @param {string} text */
const nameOf = (text) => make("span", { className: "name" }, text);

/** @param {string} text */
const paragraph = (text) => make("p", {}, text);

export class Panel {
  #desk;
  #setting;
  /** Each shows its control's part of the values. @type {((values: Map<string, Value>) => void)[]} */
  #showers = [];

  /** @param {import("./desk.js").Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    this.#setting = desk.shown;
    const { sound } = this.#setting;
    const reset = make("button", { id: "reset", onclick: () => desk.reset() }, "Reset");
    byId("title").replaceChildren(make("h2", {}, sound.name), paragraph(sound.purpose), ...this.#bookSwitch());
    byId("controls").replaceChildren(
      ...section("Try", this.#tries()),
      ...section("Events", sound.events.map((event) => this.#event(event))),
      ...section("Controls", [...this.#automatic(), ...sound.params.map((param) => this.#param(param))], reset),
      ...section("Tuning", sound.tuning.map((param) => this.#param({ ...param, meaning: "" }))));
    byId("layers").replaceChildren(
      ...section(sound.family === "scenes" ? "Parts" : "Layers", sound.layers.map((layer) => this.#layer(layer))));
    this.refresh();
  }

  refresh() {
    const { sound, book, values } = this.#setting;
    const all = new Map([...this.#desk.engine.valuesOf(boxOf(this.#setting)), ...values]);
    for (const show of this.#showers) show(all);
    const companions = sound.companions.length ? [note(`It is heard here with [${sound.companions.join("] and [")}].`)] : [];
    const method = book && sound.book ? sound.book : undefined;
    byId("box").textContent = boxOf(this.#setting);
    byId("about").replaceChildren(
      ...(method ? section(method.title, [...method.how.map(paragraph), note("It follows only some of the controls.")]) : []),
      ...section("How it works", [...sound.how.map(paragraph), ...companions]));
  }

  /** @param {string} key @param {Value} value */
  #set(key, value) {
    this.#desk.send([[key, ...value].join(" ")]);
  }

  #bookSwitch() {
    if (!this.#setting.sound.book) return [];
    const { element, show } = radios("Method", [OURS, BOOK], (choice) => this.#desk.restart({ book: choice === BOOK }));
    this.#showers.push(() => show(this.#setting.book ? BOOK : OURS));
    return [element];
  }

  #tries() {
    const { sound } = this.#setting;
    const buttons = sound.tries.filter(({ messages }) => valuesIn(sound, messages)).map(({ messages, effect }) =>
      make("button", { onclick: () => this.#desk.trigger(messages) }, effect,
        note(messages.map((message) => message.replaceAll(" ", "\u00a0")).join(", "))));
    return buttons.length ? [make("div", { className: "buttons tries" }, ...buttons)] : [];
  }

  #automatic() {
    const { automatic } = this.#setting.sound;
    if (!automatic) return [];
    const box = make("input", { type: "checkbox", onchange: () => this.#desk.restart({ automatic: box.checked }) });
    this.#showers.push(() => (box.checked = this.#setting.automatic));
    return [make("label", {}, box, " Automatic ", note(`sends ${automatic.sends}`))];
  }

  /** @param {string} key @param {Param} param */
  #field(key, param) {
    const { element, show } = field(key, param, (value) => this.#set(key, value));
    this.#showers.push((values) => show(values.get(key) ?? [param.initial]));
    return element;
  }

  /** @param {Param} param */
  #param(param) {
    const { name, meaning } = param;
    const choices = isSwitch(param) ? ["0", "1"] : param.choices;
    if (!choices.length) return row(nameOf(name), this.#field(name, param), meaning);
    const { element, show } = radios(name, choices, (choice) => this.#set(name, [choice]));
    this.#showers.push((values) => show([...new Set(values.get(name))].join(" ")));
    return row(nameOf(name), element, meaning);
  }

  /** @param {SoundEvent} event */
  #event({ name, meaning, arguments: quantities, example }) {
    const numbers = quantities.map((_, at) => Number(example[at]));
    const fields = quantities.map((quantity, at) => {
      /** @type {Param} */
      const param = { ...quantity, meaning, shape: "number", low: quantity.min, high: quantity.max, initial: numbers[at],
        whole: quantity.name === "wheel", choices: [], unit: quantity.unit || quantity.name };
      const { element, show } = field(`${name} ${quantity.name}`, param, (value) => {
        numbers[at] = Number(value[0]);
        show(value);
      });
      show([param.initial]);
      return element;
    });
    const onclick = () => this.#desk.trigger([[name, ...numbers].join(" ")]);
    const button = make("button", { className: "name", onclick }, name);
    return row(button, make("div", { className: "fields" }, ...fields, note(meaning)), "");
  }

  /** @param {Sound["layers"][number]} layer */
  #layer({ name, meaning }) {
    const isAlone = () => this.#setting.values.get("solo")?.[0] === name;
    const onclick = () => this.#set("solo", isAlone() ? [] : [name]);
    const solo = make("button", { ariaLabel: `Solo ${name}`, onclick }, "Solo");
    this.#showers.push(() => (solo.ariaPressed = String(isAlone())));
    const tuners = this.#setting.sound.tuning.map((param) =>
      make("div", { className: "tuner" }, note(TUNERS[param.name]), this.#field(`${param.name} ${name}`, param)));
    return make("div", { className: "layer" }, make("div", {}, nameOf(name), make("div", {}, note(meaning))), solo, ...tuners);
  }
}
