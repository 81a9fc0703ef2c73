/** What tools/playground writes into catalogue.json. */
interface Catalogue {
  sounds: Sound[];
  chapters: Record<string, string>;
  /** The abstractions that the rigs need, by file name. */
  helpers: Record<string, string>;
}

/** A patch that plays a sound: the example of its help patch. */
interface Method {
  rig: string;
  channels: number;
  how: string[];
}

interface Sound extends Method {
  name: string;
  family: string;
  purpose: string;
  chapters: number[];
  params: Param[];
  /** Pitch, gain and length, which a layer also takes. */
  tuning: Param[];
  events: SoundEvent[];
  layers: { name: string; meaning: string }[];
  tries: { messages: string[]; effect: string }[];
  /** The messages of the example's setting. */
  start: string[];
  /** The other boxes in the example. */
  companions: string[];
  /** What the example does by itself. Using a parameter or an event of `moves` ends that. */
  automatic: { moves: string[]; sends: string } | null;
  book: (Method & { title: string }) | null;
}

interface Quantity {
  name: string;
  unit: string;
  min: number;
  max: number;
}

interface Param extends Quantity {
  meaning: string;
  shape: "number" | "wheels" | "point" | "list";
  /** The slider's ends, within min and max. */
  low: number;
  high: number;
  initial: number;
  whole: boolean;
  choices: string[];
}

interface SoundEvent {
  name: string;
  meaning: string;
  arguments: Quantity[];
  example: string[];
}

/** Numbers, or the names of choices. */
type Value = (number | string)[];

/** One sound of the mix. */
interface Setting {
  sound: Sound;
  /** By the words that begin their message: "rate", "gain bed", "solo". */
  values: Map<string, Value>;
  book: boolean;
  automatic: boolean;
}

/** All that another thread needs to play a setting. */
interface Score {
  rig: string;
  channels: number;
  seed: number;
  automatic: boolean;
  messages: string[];
}

/** All that another thread needs to start the player. */
interface Kit {
  wasm: ArrayBuffer;
  helpers: Record<string, string>;
}

interface Order {
  kit: Kit;
  scores: Score[];
  seconds: number;
  rate: number;
  loop: boolean;
}

type Outcome = { progress: number } | { fault: string } | { wav: Uint8Array<ArrayBuffer>; peak: number };

// The scope of an AudioWorklet, which TypeScript's libraries lack.
declare const sampleRate: number;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(
  name: string,
  processor: new (options: AudioWorkletNodeOptions) => AudioWorkletProcessor,
): void;
