// The list of sounds, by family or by chapter, with a search.
import { byId, inputById, make, note } from "./dom.js";

/** @param {Catalogue} catalogue @param {number} number */
const chapterTitle = (catalogue, number) => `${number} ${catalogue.chapters[number]}`;

/** @param {Catalogue} catalogue @param {Sound} sound */
function searchText(catalogue, sound) {
  const chapters = sound.chapters.map((number) => `chapter ${chapterTitle(catalogue, number)}`);
  const choices = sound.params.flatMap((param) => param.choices);
  return [sound.name, sound.family, sound.purpose, ...chapters, ...choices].join(" ").toLowerCase();
}

/** @param {Catalogue} catalogue @param {Sound[]} sounds @returns {[string, Sound[]][]} */
function byChapter(catalogue, sounds) {
  /** @type {[string, Sound[]][]} */
  const groups = Object.keys(catalogue.chapters).map(Number).map((number) =>
    [chapterTitle(catalogue, number), sounds.filter((sound) => sound.chapters.includes(number))]);
  return [...groups, ["Beyond the book", sounds.filter((sound) => !sound.chapters.length)]];
}

/** @param {Sound[]} sounds @returns {[string, Sound[]][]} */
function byFamily(sounds) {
  const families = new Set(sounds.map((sound) => sound.family));
  return [...families].map((family) => [family, sounds.filter((sound) => sound.family === family)]);
}

/** Returns the function that marks the sound on show.
 * @param {Catalogue} catalogue @param {(sound: Sound, isAdded: boolean) => void} onPick */
export function showLibrary(catalogue, onPick) {
  const search = inputById("search"), browse = byId("browse"), list = byId("sounds");
  let current = "";

  /** @param {Sound} sound @param {boolean} isAdded */
  function pick(sound, isAdded) {
    onPick(sound, isAdded);
    if (browse.ariaExpanded !== "true") return;
    browse.ariaExpanded = "false";
    browse.focus();
  }

  /** @param {Sound} sound */
  function item(sound) {
    const { name, purpose } = sound, add = `Add ${name} to the mix`;
    return make("li", {},
      make("button", { className: "sound", value: name, onclick: () => pick(sound, false) }, make("b", {}, name), note(purpose)),
      make("button", { className: "add", ariaLabel: add, title: add, onclick: () => pick(sound, true) }, "+"));
  }

  function mark(name = current) {
    current = name;
    for (const button of list.querySelectorAll("button")) button.ariaCurrent = button.value === name ? "true" : null;
  }

  function fill() {
    const words = search.value.toLowerCase().split(/\s+/);
    const found = catalogue.sounds.filter((sound) => words.every((word) => searchText(catalogue, sound).includes(word)));
    const groups = inputById("by-chapter").checked ? byChapter(catalogue, found) : byFamily(found);
    list.replaceChildren(...groups.flatMap(([title, sounds]) =>
      sounds.length ? [make("h3", {}, title), make("ul", {}, ...sounds.map(item))] : []));
    if (!found.length) list.append(make("p", { className: "note", role: "status" }, "No sound matches."));
    mark();
  }

  search.oninput = byId("by-family").onchange = byId("by-chapter").onchange = fill;
  browse.onclick = () => (browse.ariaExpanded = String(browse.ariaExpanded !== "true"));
  byId("skip").onclick = (event) => {
    event.preventDefault();
    byId("main").focus();
  };
  fill();
  return mark;
}
