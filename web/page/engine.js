// The player's C calls, for the page, the worklet and the worker. Each has an engine of its own.
import load from "./player.js";

const RIG = "/rig.pd", WAV = "/take.wav";
const FRAME_BYTES = 8, BLOCK_FRAMES = 64, ANY_RATE = 48000;
/** The fields of unsampled_parameter, in words of 4 bytes. */
const ROW = { name: 0, choices: 3, count: 7, values: 8 };
/** The most frames in one call of render(). */
export const MOST_FRAMES = 4096;

export class Engine {
  #wasm;
  #stereo;
  /** Kept, so that the audio thread makes no garbage. It empties when the memory grows. */
  #rendered = new Float32Array(0);

  /** @param {Kit} kit */
  static async start(kit) {
    const wasm = await load({ wasmBinary: kit.wasm, locateFile: (name) => name });
    for (const [name, text] of Object.entries(kit.helpers)) wasm.FS.writeFile(`/${name}`, text);
    return new Engine(wasm);
  }

  /** @param {import("./player.js").Wasm} wasm */
  constructor(wasm) {
    this.#wasm = wasm;
    this.#stereo = this.reserve(MOST_FRAMES);
  }

  /** Returns a player. @param {Score} score @param {number} rate */
  open(score, rate) {
    this.#wasm.FS.writeFile(RIG, score.rig);
    const player = this.#openBox(`${RIG} ${score.seed} ${Number(score.automatic)}`, rate);
    for (const message of score.messages) this.send(player, message);
    return player;
  }

  /** @param {number} player */
  close(player) {
    this.#wasm._unsampled_close(player);
  }

  /** @param {number} player @param {string} message as in a message box */
  send(player, message) {
    const types = ["number", "string", "number", "number"];
    if (this.#wasm.ccall("unsampled_send", "number", types, [player, message, 0, 0])) throw this.#error();
  }

  /** Returns left and right in turn, at the start of an array that lasts until the engine's next call.
   * @param {number} player @param {number} frames */
  render(player, frames) {
    this.#wasm._unsampled_render(player, this.#stereo, frames);
    const complaint = this.#wasm._unsampled_complaint(player);
    if (complaint) throw new Error(this.#wasm.UTF8ToString(complaint));
    if (this.#rendered.length === 0) this.#rendered = this.samples(this.#stereo, MOST_FRAMES);
    return this.#rendered;
  }

  /** What each parameter of this box holds once it is open. @param {string} box */
  valuesOf(box) {
    const player = this.#openBox(box, ANY_RATE);
    const { HEAP32, HEAPF32, UTF8ToString } = this.#wasm;
    /** @type {Map<string, Value>} */
    const values = new Map();
    for (let index = 0, row; (row = this.#wasm._unsampled_parameter_at(player, index) / 4); index++) {
      const numbers = [...HEAPF32.subarray(row + ROW.values, row + ROW.values + HEAP32[row + ROW.count])];
      const choices = HEAP32[row + ROW.choices] / 4;
      const value = numbers.map((x) => (choices ? UTF8ToString(HEAP32[choices + x]) : Number(x.toPrecision(6))));
      values.set(UTF8ToString(HEAP32[row + ROW.name]), value);
    }
    this.close(player);
    return values;
  }

  /** What some parameters of this box hold after these messages.
   * @param {string} box @param {string[]} messages @param {string[]} names */
  numbersAfter(box, messages, names) {
    const player = this.#openBox(box, ANY_RATE);
    for (const message of [...messages, "report"]) {
      this.send(player, message);
      this.render(player, BLOCK_FRAMES);
    }
    const types = ["number", "string"];
    const numbers = new Map(names.map((name) => [name, this.#wasm.ccall("unsampled_read", "number", types, [player, name])]));
    this.close(player);
    return numbers;
  }

  /** Returns the address of that many stereo frames, which are never freed. @param {number} frames */
  reserve(frames) {
    const address = this.#wasm._malloc(frames * FRAME_BYTES);
    if (!address) throw new Error("the memory is full");
    return address;
  }

  /** @param {number} address @param {number} frames */
  samples(address, frames) {
    return this.#wasm.HEAPF32.subarray(address / 4, address / 4 + 2 * frames);
  }

  /** Returns the address of the loop. See save.c.
   * @param {number} address @param {number} frames @param {number} fade */
  loop(address, frames, fade) {
    this.#wasm._make_loop(address, frames, fade);
    return address + fade * FRAME_BYTES;
  }

  /** @param {number} address @param {number} frames @param {number} channels @param {number} rate */
  wav(address, frames, channels, rate) {
    const types = ["string", "number", "number", "number", "number"];
    if (!this.#wasm.ccall("write_wav", "number", types, [WAV, address, frames, channels, rate]))
      throw new Error("the memory is full");
    return this.#wasm.FS.readFile(WAV);
  }

  /** @param {string} box @param {number} rate */
  #openBox(box, rate) {
    const player = this.#wasm.ccall("unsampled_open", "number", ["string", "number"], [box, rate]);
    if (!player) throw this.#error();
    return player;
  }

  #error() {
    return new Error(this.#wasm.UTF8ToString(this.#wasm._unsampled_error()));
  }
}

/** @param {unknown} fault */
export const reasonOf = (fault) => (fault instanceof Error ? fault.message : String(fault));
