/** The module that Emscripten links: see web.exports in mk/web.mk. Pointers are numbers. */
export interface Wasm {
  HEAPF32: Float32Array<ArrayBuffer>;
  HEAP32: Int32Array<ArrayBuffer>;
  FS: { writeFile(path: string, text: string): void; readFile(path: string): Uint8Array<ArrayBuffer> };
  ccall(name: string, result: "number", types: string[], values: (string | number)[]): number;
  UTF8ToString(text: number): string;
  _malloc(bytes: number): number;
  _make_loop(frames: number, count: number, fade: number): void;
  _unsampled_close(player: number): void;
  _unsampled_render(player: number, stereo: number, frames: number): void;
  _unsampled_error(): number;
  _unsampled_complaint(player: number): number;
  _unsampled_parameter_at(player: number, index: number): number;
}

export default function load(options: {
  wasmBinary: ArrayBuffer;
  locateFile: (name: string) => string;
}): Promise<Wasm>;
