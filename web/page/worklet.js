// The audio thread: one processor for each sound, and one that guards the loudspeakers.
import { Engine, reasonOf } from "./engine.js";

const FADE_OUT_SECONDS = 0.04;
const CEILING = 0.7, RECOVERY_SECONDS = 0.3;

// Emscripten expects a page or a worker. It asks this clock only for Pd's [realtime] and for seeds.
Object.assign(globalThis, { window: {}, performance: globalThis.performance ?? { now: Date.now } });

/** @type {Promise<Engine>} */
let started;

/** Takes a list of messages, which are one frame, or null to end. Answers "" once it is open, or a fault. */
class Voice extends AudioWorkletProcessor {
  /** @type {Engine | undefined} */
  #engine;
  #player = 0;
  #level = 1;
  #fall = 0;

  /** @param {AudioWorkletNodeOptions} options */
  constructor({ processorOptions: score }) {
    super();
    started.then((engine) => {
      this.#engine = engine;
      this.#player = engine.open(score, sampleRate);
      this.port.onmessage = ({ data }) => this.#take(engine, data);
      this.port.postMessage("");
    }).catch((fault) => this.#fail(fault));
  }

  /** @param {Engine} engine @param {string[] | null} messages */
  #take(engine, messages) {
    try {
      if (!messages) this.#fall = 1 / (FADE_OUT_SECONDS * sampleRate);
      else if (this.#player) for (const message of messages) engine.send(this.#player, message);
    } catch (fault) {
      this.#fail(fault);
    }
  }

  /** @param {unknown} fault */
  #fail(fault) {
    this.#level = 0;
    this.port.postMessage(reasonOf(fault));
  }

  /** @param {Float32Array[][]} _inputs @param {Float32Array[][]} outputs */
  process(_inputs, outputs) {
    if (!this.#engine || !this.#player) return this.#level > 0;
    const left = outputs[0][0], right = outputs[0][1];
    try {
      const stereo = this.#engine.render(this.#player, left.length);
      for (let i = 0; i < left.length; i++) {
        this.#level = Math.max(this.#level - this.#fall, 0);
        left[i] = this.#level * stereo[2 * i];
        right[i] = this.#level * stereo[2 * i + 1];
      }
    } catch (fault) {
      this.#fail(fault);
    }
    if (this.#level > 0) return true;
    this.#engine.close(this.#player);
    this.#player = 0;
    return false;
  }
}

/** A peak limiter, which passes anything below its ceiling unchanged. It is made first, and brings the kit. */
class Limiter extends AudioWorkletProcessor {
  #peak = 0;
  #decay = Math.exp(-1 / (RECOVERY_SECONDS * sampleRate));

  /** @param {AudioWorkletNodeOptions} options */
  constructor({ processorOptions: kit }) {
    super();
    started = Engine.start(kit);
  }

  /** @param {Float32Array[][]} inputs @param {Float32Array[][]} outputs */
  process(inputs, outputs) {
    const input = inputs[0], output = outputs[0];
    for (let i = 0; input.length === 2 && i < input[0].length; i++) {
      const left = input[0][i] || 0, right = input[1][i] || 0;
      this.#peak = Math.max(this.#peak * this.#decay, Math.abs(left), Math.abs(right), CEILING);
      output[0][i] = left * (CEILING / this.#peak);
      output[1][i] = right * (CEILING / this.#peak);
    }
    return true;
  }
}

registerProcessor("voice", Voice);
registerProcessor("limiter", Limiter);
