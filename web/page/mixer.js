// The page's side of the worklet: voices -> sum -> volume -> limiter -> loudspeakers.

/** @type {AudioWorkletNodeOptions} */
const STEREO = { channelCount: 2, channelCountMode: "explicit", outputChannelCount: [2] };

export class Mixer {
  /** @param {BaseAudioContext} context @param {Kit} kit */
  static async start(context, kit) {
    await context.audioWorklet.addModule(new URL("worklet.js", import.meta.url));
    return new Mixer(context, kit);
  }

  /** @param {BaseAudioContext} context @param {Kit} kit */
  constructor(context, kit) {
    this.context = context;
    this.sum = new GainNode(context, STEREO);
    this.volume = new GainNode(context);
    this.limiter = new AudioWorkletNode(context, "limiter", { ...STEREO, processorOptions: kit });
    this.sum.connect(this.volume).connect(this.limiter).connect(context.destination);
  }

  /** @param {Score} score @param {(fault: string) => void} onAnswer gets "" once the sound is open */
  play(score, onAnswer) {
    const node = new AudioWorkletNode(this.context, "voice", { ...STEREO, numberOfInputs: 0, processorOptions: score });
    node.port.onmessage = ({ data }) => onAnswer(data);
    node.onprocessorerror = () => onAnswer("the browser stopped the audio thread");
    node.connect(this.sum);
    return new Voice(node);
  }
}

export class Voice {
  #node;

  /** @param {AudioWorkletNode} node */
  constructor(node) {
    this.#node = node;
  }

  /** @param {string[]} messages */
  send(messages) {
    this.#node.port.postMessage(messages);
  }

  /** It fades out first. */
  end() {
    this.#node.port.postMessage(null);
    setTimeout(() => this.#node.disconnect(), 1000);
  }
}
