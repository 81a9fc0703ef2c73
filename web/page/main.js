// Starts the page, and keeps it and its address in step with the desk.
import { Desk } from "./desk.js";
import { byId, inputById, make, note, warn } from "./dom.js";
import { Engine, reasonOf } from "./engine.js";
import { showLibrary } from "./library.js";
import { readLink, writeLink } from "./link.js";
import { Panel } from "./panel.js";
import { labelAxes, watch } from "./scope.js";
import { boxOf, exampleOf } from "./setting.js";
import { offerTakeaways } from "./takeaway.js";

const FIRST_SOUND = "rain~";
const ADDRESS_DELAY_MS = 350; // Safari refuses more than 100 new addresses in 30 s

/** @param {string} name */
async function get(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${name}`);
  return response;
}

/** @returns {Promise<[Catalogue, Kit]>} */
async function download() {
  if (!isSecureContext) throw new Error("browsers give audio worklets only to pages on https or on localhost");
  for (const need of ["WebAssembly", "AudioWorkletNode"])
    if (!(need in window)) throw new Error(`this browser has no ${need}`);
  const [catalogue, wasm] = await Promise.all([
    get("catalogue.json").then((response) => response.json()),
    get("player.wasm").then((response) => response.arrayBuffer())]);
  if (!WebAssembly.validate(wasm)) throw new Error("this browser has no WebAssembly SIMD, or player.wasm is damaged");
  return [catalogue, { wasm, helpers: catalogue.helpers }];
}

/** @param {Catalogue} catalogue @param {Engine} engine */
function mixInAddress(catalogue, engine) {
  const { mix, faults } = readLink(catalogue, location.hash.slice(1));
  const opened = mix.map((setting) => {
    try {
      engine.valuesOf(boxOf(setting));
      return setting;
    } catch (fault) {
      faults.push(reasonOf(fault));
      return exampleOf(setting.sound);
    }
  });
  byId("notices").replaceChildren();
  if (faults.length) warn(`This link is damaged: ${faults.join("; ")}. The defaults stand in for what it lost.`);
  return opened.length ? opened : catalogue.sounds.filter(({ name }) => name === FIRST_SOUND).map(exampleOf);
}

/** @param {Desk} desk */
function showMix(desk) {
  const strip = byId("mix"), hadFocus = strip.contains(document.activeElement);
  const chips = desk.mix.map((setting) => {
    const { name } = setting.sound, ariaPressed = String(setting === desk.shown);
    const remove = make("button", { ariaLabel: `Remove ${name}`, onclick: () => desk.remove(setting) }, "×");
    const show = make("button", { ariaPressed, onclick: () => desk.show(setting) }, name);
    return make("span", { className: "chip" }, show, ...(desk.mix.length > 1 ? [remove] : []));
  });
  strip.replaceChildren(note("Mix"), ...chips, note(desk.mix.length > 1 ? "" : "Add more with + in the list."));
  if (hadFocus) chips[desk.mix.indexOf(desk.shown)].querySelector("button")?.focus();
}

/** @param {import("./mixer.js").Mixer} mixer */
function followVolume({ volume, context }) {
  const slider = inputById("volume"), gain = () => 10 ** (slider.valueAsNumber / 20);
  volume.gain.value = gain();
  slider.oninput = () => volume.gain.setTargetAtTime(gain(), context.currentTime, 0.02);
}

async function start() {
  const [catalogue, kit] = await download();
  const engine = await Engine.start(kit);
  const desk = new Desk(engine, kit, mixInAddress(catalogue, engine), {
    onChange() {
      show();
      clearTimeout(timer);
      timer = setTimeout(() => history.replaceState(null, "", `#${writeLink(desk.mix)}`), ADDRESS_DELAY_MS);
    },
    onFault: warn,
    onMixer(mixer) {
      followVolume(mixer);
      watch(mixer.sum, () => desk.isPlaying);
    },
  });
  const mark = showLibrary(catalogue, (sound, isAdded) => desk.pick(sound, isAdded));
  let timer = 0, shown = desk.shown, panel = new Panel(desk);

  function show() {
    if (shown === desk.shown) panel.refresh();
    else [shown, panel] = [desk.shown, new Panel(desk)];
    showMix(desk);
    mark(shown.sound.name);
    byId("play").textContent = desk.isPlaying ? "Stop" : "Play";
    document.title = `${shown.sound.name} in the unsampled playground`;
  }

  byId("play").onclick = () => (desk.isPlaying ? desk.stop() : desk.play());
  onhashchange = () => desk.load(mixInAddress(catalogue, engine));
  offerTakeaways(desk);
  labelAxes();
  show();
  byId("waiting").hidden = true;
  byId("app").hidden = byId("transport").hidden = false;
}

start().catch((fault) => {
  byId("waiting").hidden = true;
  byId("notices").append(make("p", {}, `The playground cannot run: ${reasonOf(fault)}.`));
});
