// The mix as the address's fragment: rain/rate=8/surface=tin/gain.bed=-6&wind/book
import { Refusal, exampleOf, paramOf, readValue } from "./setting.js";

export const MOST_SOUNDS = 8;
const LONGEST_LINK = 20000;

/** Without the tilde, which mail programs leave off the end of a link. @param {Sound} sound */
export const shortName = (sound) => sound.name.replace("~", "");

/** @param {Setting[]} mix */
export function writeLink(mix) {
  return mix.map(({ sound, values, book, automatic }) => [
    shortName(sound),
    ...[...values].map(([key, value]) => `${key.replace(" ", ".")}=${value.join("_")}`),
    ...(book ? ["book"] : []),
    ...(sound.automatic && !automatic ? ["manual"] : []),
  ].join("/")).join("&");
}

/** @param {Catalogue} catalogue @param {string} text */
function readSetting(catalogue, text) {
  const [name, ...fields] = text.split("/").filter(Boolean);
  const sound = catalogue.sounds.find((known) => name === shortName(known) || name === known.name);
  if (!sound) throw new Refusal(`there is no sound called “${(name ?? "").slice(0, 40)}”`);
  const setting = exampleOf(sound);
  if (fields.some((field) => field.includes("="))) setting.values.clear();
  for (const field of fields) {
    if (field === "book" && sound.book) setting.book = true;
    else if (field === "manual") setting.automatic = false;
    else {
      const [key, ...value] = field.split("=");
      const spaced = key.replace(".", " ");
      setting.values.set(spaced, readValue(paramOf(sound, spaced), value.join("=").split("_")));
    }
  }
  return setting;
}

/** Each damaged sound gives a fault, and its example if its name is whole.
 * @param {Catalogue} catalogue @param {string} fragment */
export function readLink(catalogue, fragment) {
  /** @type {Setting[]} */
  const mix = [];
  /** @type {string[]} */
  const faults = [];
  const parts = fragment.split("&").filter(Boolean);
  if (fragment.length > LONGEST_LINK || parts.length > MOST_SOUNDS)
    return { mix, faults: [`it may hold ${MOST_SOUNDS} sounds and ${LONGEST_LINK} letters`] };
  for (const part of parts) {
    for (const text of new Set([part, part.split("/")[0]])) {
      try {
        mix.push(readSetting(catalogue, decodeURIComponent(text)));
        break;
      } catch (fault) {
        if (!(fault instanceof Refusal || fault instanceof URIError)) throw fault;
        faults.push(fault instanceof Refusal ? fault.message : "it has a broken % code");
      }
    }
  }
  return { mix, faults: [...new Set(faults)] };
}
