// A visitor of the page, for the tests: each test gets a tab, which must end without a fault or a foreign request.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { launch } from "./browser.mjs";

export const PHONE = { viewport: { width: 360, height: 740 } };
let site;
before(async () => (site = await launch()));
after(() => site.close());

/** Keeps the node that feeds the loudspeakers, so that a test can listen there. */
function tapTheOutput() {
  const connect = AudioNode.prototype.connect;
  AudioNode.prototype.connect = function (sink) {
    if (sink instanceof AudioDestinationNode)
      connect.call(this, (window.tap = new AnalyserNode(this.context, { fftSize: 16384 })));
    return connect.call(this, sink);
  };
}

export function visit(title, link, body, { prepare, ...options } = {}) {
  test(title, async () => {
    const context = await site.browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
    try {
      const page = await context.newPage(), faults = [];
      page.on("pageerror", (fault) => faults.push(fault.message));
      page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
      page.on("request", (request) => request.url().startsWith(site.url) || faults.push(request.url()));
      await page.addInitScript(tapTheOutput);
      await prepare?.(page);
      await page.goto(`${site.url}#${link}`);
      if (options.javaScriptEnabled !== false) await page.locator("#waiting").waitFor({ state: "hidden" });
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export async function type(page, name, text) {
  const field = page.getByRole("textbox", { name: `${name} value`, exact: true });
  await field.fill(text);
  await field.press("Enter");
  return field;
}

/** Waits until the loudspeakers' level lies between two dBFS, and returns their peak. */
export async function levelBetween(page, low, high) {
  const found = await page.waitForFunction(([low, high]) => {
    const wave = new Float32Array(16384);
    window.tap?.getFloatTimeDomainData(wave);
    const level = 10 * Math.log10(wave.reduce((sum, x) => sum + x * x, 1e-20) / wave.length);
    return level > low && level < high && { peak: Math.max(...wave.map(Math.abs)) };
  }, [low, high], { polling: 50 });
  return (await found.jsonValue()).peak;
}

/** Waits until the strongest frequency at the loudspeakers lies between two others. */
export const pitchBetween = (page, low, high) => page.waitForFunction(([low, high]) => {
  const spectrum = new Float32Array(8192);
  window.tap?.getFloatFrequencyData(spectrum);
  const hertz = (spectrum.indexOf(Math.max(...spectrum)) * window.tap?.context.sampleRate) / 16384;
  return hertz > low && hertz < high;
}, [low, high], { polling: 50 });

/** Saves a file, and returns its name, its header's facts and the samples of its first channel. */
export async function save(page, label, seconds, seed) {
  await page.fill("#length", `${seconds}`);
  await page.fill("#seed", `${seed}`);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, label).click()]);
  const bytes = await readFile(await download.path());
  const channels = bytes.readUInt16LE(22), length = bytes.readUInt32LE(40) / 3 / channels;
  assert.equal(`${bytes.subarray(0, 4)} ${bytes.readUInt16LE(34)} ${bytes.readUInt32LE(24)}`, "RIFF 24 48000");
  const samples = Array.from({ length }, (_, at) => bytes.readIntLE(44 + 3 * channels * at, 3) / 2 ** 23);
  return { name: download.suggestedFilename(), channels, samples };
}

export const decibels = (samples) => 10 * Math.log10(samples.reduce((sum, x) => sum + x * x, 0) / samples.length);
