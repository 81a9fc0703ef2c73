// The mix: which sounds are in it, which of them is on show, and their voices while it plays.
import { reasonOf } from "./engine.js";
import { MOST_SOUNDS } from "./link.js";
import { Mixer } from "./mixer.js";
import { LAST_SEED, change, exampleOf, scoreOf, switchedBy, valuesIn } from "./setting.js";

/**
 * @typedef {object} Listener
 * @property {() => void} onChange
 * @property {(fault: string) => void} onFault
 * @property {(mixer: Mixer) => void} onMixer called once, when the audio has started
 */

export class Desk {
  isPlaying = false;
  /** @type {Map<Setting, import("./mixer.js").Voice>} */
  #voices = new Map();
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Promise<Mixer> | undefined} */
  #mixer;
  #listener;

  /** @param {import("./engine.js").Engine} engine @param {Kit} kit @param {Setting[]} mix @param {Listener} listener */
  constructor(engine, kit, mix, listener) {
    this.engine = engine;
    this.kit = kit;
    this.mix = mix;
    this.shown = mix[mix.length - 1];
    this.#listener = listener;
  }

  /** The first call must come from a click or a key. */
  async play() {
    this.isPlaying = true;
    this.#listener.onChange();
    try {
      this.#context ??= new AudioContext();
      void this.#context.resume();
      this.#mixer ??= Mixer.start(this.#context, this.kit).then((mixer) => (this.#listener.onMixer(mixer), mixer));
      const mixer = await this.#mixer;
      for (const setting of this.mix) if (this.isPlaying && !this.#voices.has(setting)) this.#start(mixer, setting);
    } catch (fault) {
      this.#mixer = undefined;
      this.#fail(`The sound cannot start: ${reasonOf(fault)}`);
    }
  }

  stop() {
    this.isPlaying = false;
    for (const setting of this.#voices.keys()) this.#end(setting);
    this.#listener.onChange();
  }

  /** Another mix, which waits for Play. @param {Setting[]} mix */
  load(mix) {
    this.mix = mix;
    this.shown = mix[mix.length - 1];
    this.stop();
  }

  /** Plays a sound, beside the others or in place of the one on show. @param {Sound} sound @param {boolean} isAdded */
  pick(sound, isAdded) {
    if (isAdded && this.mix.length === MOST_SOUNDS) return this.#listener.onFault(`A mix holds ${MOST_SOUNDS} sounds at most.`);
    const present = isAdded ? undefined : [this.shown, ...this.mix].find((setting) => setting.sound === sound);
    if (present) this.shown = present;
    else if (isAdded) this.mix.push((this.shown = exampleOf(sound)));
    else this.#replace(exampleOf(sound));
    void this.play();
  }

  /** @param {Setting} setting */
  show(setting) {
    this.shown = setting;
    this.#listener.onChange();
  }

  /** @param {Setting} setting which is not the only one */
  remove(setting) {
    this.#end(setting);
    this.mix = this.mix.filter((other) => other !== setting);
    this.show(setting === this.shown ? this.mix[this.mix.length - 1] : this.shown);
  }

  reset() {
    this.restart(exampleOf(this.shown.sound));
  }

  /** Changes what a running voice cannot change. @param {Partial<Setting>} changes */
  restart(changes) {
    this.#end(Object.assign(this.shown, changes));
    if (this.isPlaying) void this.play();
    else this.#listener.onChange();
  }

  /** Gives the sound on show new values. @param {string[]} messages */
  send(messages) {
    const setting = this.shown, values = valuesIn(setting.sound, messages);
    if (!values) return;
    const others = change(this.engine, setting, values);
    for (const [name, number] of switchedBy(this.engine, setting, messages)) setting.values.set(name, [number]);
    if (this.#takesOver(messages)) return this.restart({ automatic: false });
    this.#voices.get(setting)?.send([...messages, ...others]);
    this.#listener.onChange();
  }

  /** The same for what is meant to be heard at once, so it starts the sound. @param {string[]} messages */
  async trigger(messages) {
    const setting = this.shown;
    if (this.#takesOver(messages)) this.restart({ automatic: false });
    await this.play();
    if (setting === this.shown) this.send(messages);
  }

  /** Whether these do what the example is doing. @param {string[]} messages */
  #takesOver(messages) {
    const { sound, automatic } = this.shown;
    return automatic && messages.some((message) => sound.automatic?.moves.includes(message.replace("ramp ", "").split(" ")[0]));
  }

  /** @param {Setting} setting */
  #replace(setting) {
    this.#end(this.shown);
    this.mix[this.mix.indexOf(this.shown)] = setting;
    this.shown = setting;
  }

  /** @param {Mixer} mixer @param {Setting} setting */
  #start(mixer, setting) {
    const score = scoreOf(setting, Math.ceil(Math.random() * LAST_SEED));
    this.#voices.set(setting, mixer.play(score, (fault) => fault && this.#fail(`${setting.sound.name} stopped: ${fault}`)));
  }

  /** @param {Setting} setting */
  #end(setting) {
    this.#voices.get(setting)?.end();
    this.#voices.delete(setting);
  }

  /** @param {string} fault */
  #fail(fault) {
    this.stop();
    this.#listener.onFault(fault);
  }
}
