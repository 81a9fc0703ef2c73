// What leaves the page: the Pd box, the link, and WAV files.
import { byId, inputById, make, warn } from "./dom.js";
import { shortName, writeLink } from "./link.js";
import { boxOf, scoreOf } from "./setting.js";

const RATE = 48000;

/** @param {string} text */
const report = (text) => (byId("status").textContent = text);

/** @param {string} text @param {string} what */
const copy = (text, what) => navigator.clipboard.writeText(text).then(
  () => report(`Copied ${what}.`), () => warn(`The browser did not allow copying. Here is ${what}: ${text}`));

/** @param {Uint8Array<ArrayBuffer>} wav @param {string} name */
function download(wav, name) {
  const href = URL.createObjectURL(new Blob([wav], { type: "audio/wav" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** Renders the whole mix in a worker, so that the sound plays on. @param {import("./desk.js").Desk} desk @param {boolean} loop */
function save({ kit, mix }, loop) {
  const seconds = inputById("length").valueAsNumber, seed = inputById("seed").valueAsNumber;
  const name = `${mix.map(({ sound }) => shortName(sound)).join("+")}-seed${seed}${loop ? "-loop" : ""}.wav`;
  const progress = /** @type {HTMLProgressElement} */ (byId("progress"));
  const worker = new Worker(new URL("recorder.js", import.meta.url), { type: "module" });

  /** @param {string} text */
  function finish(text) {
    const hadFocus = byId("saving").contains(document.activeElement);
    worker.terminate();
    byId("saving").hidden = true;
    byId("save").hidden = false;
    if (hadFocus) byId(loop ? "save-loop" : "save-wav").focus();
    report(text);
  }

  worker.onerror = () => finish("Nothing was saved: the browser could not run the recorder.");
  worker.onmessage = (/** @type {MessageEvent<Outcome>} */ { data }) => {
    if ("progress" in data) return (progress.value = data.progress);
    if ("fault" in data) return finish(`Nothing was saved: ${data.fault}.`);
    download(data.wav, name);
    const lowered = data.peak > 1 ? ` It was lowered by ${(20 * Math.log10(data.peak)).toFixed(1)} dB, so as not to clip.` : "";
    return finish(`Saved ${name}.${data.peak ? lowered : " It is silent."}`);
  };
  /** @type {Order} */
  const order = { kit, scores: mix.map((setting, at) => scoreOf(setting, seed + at)), seconds, rate: RATE, loop };
  worker.postMessage(order);
  report("");
  progress.value = 0;
  byId("save").hidden = true;
  byId("saving").hidden = false;
  byId("cancel").onclick = () => finish("Nothing was saved.");
  byId("cancel").focus();
}

/** @param {import("./desk.js").Desk} desk */
export function offerTakeaways(desk) {
  byId("copy-box").onclick = () => copy(boxOf(desk.shown), "the box");
  byId("copy-link").onclick = () => copy(new URL(`#${writeLink(desk.mix)}`, location.href).href, "the link");
  byId("save").onsubmit = (event) => {
    event.preventDefault();
    save(desk, event.submitter === byId("save-loop"));
  };
}
