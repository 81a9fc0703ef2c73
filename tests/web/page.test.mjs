// The page as a visitor uses it. samples.py compares its samples with Pd's.
import assert from "node:assert/strict";
import { renderLink } from "./browser.mjs";
import { PHONE, button, decibels, levelBetween, pitchBetween, save, type, visit } from "./visit.mjs";

const SILENCE = [-Infinity, -100], SOUND = [-48, -10];
const box = (page) => page.textContent("#box");
const notice = (page) => page.textContent("#notices");
const listed = (page) => page.locator("#sounds b").allTextContents();
const pick = (page, name) => page.locator(`#sounds [value="${name}"]`).first().click();
const choose = (page, name, choice) => page.locator(`[name="${name}"][value="${choice}"]`).check();
const clipboard = async (page, label) => {
  await button(page, label).click();
  await page.getByText(`Copied the ${label.split(" ").pop()}.`).waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
};

visit("one click gives sound, a picture and a level, and Stop ends them", "", async (page) => {
  assert.equal(await page.evaluate(() => window.tap), undefined);
  await pick(page, "v8~");
  await levelBetween(page, ...SOUND);
  await page.waitForFunction(() => {
    const canvas = document.querySelector("canvas");
    const column = canvas.getContext("2d").getImageData(canvas.width - 1, 0, 1, canvas.height).data;
    const [top, bottom] = [5, canvas.height - 40].map((row) => column[4 * row]);
    return bottom > top + 80 && document.querySelector("#meter").ariaValueNow > -45;
  });
  await button(page, "Stop").click();
  await levelBetween(page, ...SILENCE);
});

visit("the list is searched, and ordered by family or by chapter", "", async (page) => {
  await page.fill("#search", "  CloudBurst ");
  assert.deepEqual([await listed(page), await page.textContent("#sounds h3")], [["rain~"], "weather"]);
  await page.check("#by-chapter");
  assert.equal(await page.textContent("#sounds h3"), "38 Rain");
  await page.fill("#search", "<b>zzz");
  assert.equal(await page.textContent("#sounds"), "No sound matches.");
});

visit("every sound's controls fit a phone, and its examples can be linked", "", async (page) => {
  const faults = await page.evaluate(async () => {
    const { readLink, writeLink } = await import("./link.js"), { boxOf, exampleOf } = await import("./setting.js");
    const catalogue = await (await fetch("catalogue.json")).json(), faults = [];
    for (const sound of catalogue.sounds) {
      const example = exampleOf(sound), link = writeLink([example]);
      await new Promise((shown) => {
        addEventListener("hashchange", shown, { once: true });
        location.hash = `${link}/`;
      });
      const names = [...document.querySelectorAll("main .name")].map((name) => name.textContent);
      const missing = [...sound.params, ...sound.events, ...sound.layers].filter(({ name }) => !names.includes(name));
      const isWrong = missing.length || document.documentElement.scrollWidth > innerWidth ||
        document.querySelector("#notices").textContent || boxOf(readLink(catalogue, link).mix[0]) !== boxOf(example);
      if (isWrong) faults.push(sound.name);
    }
    return faults;
  });
  assert.deepEqual(faults, []);
  await button(page, "Choose a sound").click();
  await pick(page, "surf~");
  assert.deepEqual([await page.isVisible("#search"), await page.textContent("h2")], [false, "surf~"]);
}, PHONE);

visit("a typed value and a slider move the pitch as it plays", "", async (page) => {
  await pick(page, "windwhistle~");
  await page.getByRole("slider", { name: "speed", exact: true }).fill("0.5");
  assert.equal(await box(page), "windwhistle~ -speed 0.5");
  await pitchBetween(page, 500, 900);
  await type(page, "pitch", "12");
  await pitchBetween(page, 1000, 1800);
});

visit("a wrong value is refused with its range, and changes nothing", "rain", async (page) => {
  for (const wrong of ["1e9", "fast", "", "1; pd quit", "-1"]) {
    const field = await type(page, "rate", wrong);
    assert.match(await field.evaluate((input) => input.validationMessage), /^rate takes (a number from 0 to 200|one number)/);
  }
  assert.equal(await box(page), "rain~ -rate 8");
  await type(page, "rate", " 2,5 ");
  assert.equal(await box(page), "rain~ -rate 2.5");
});

visit("the setting keeps what a preset, a throttle and an event change", "engine/rpm=2000/idle=1234", async (page) => {
  await choose(page, "preset", "single");
  assert.equal(await box(page), "engine~ -rpm 2000 -preset single");
  assert.equal(await page.getByRole("textbox", { name: "idle value" }).inputValue(), "1300");
  await type(page, "throttle", "0.5");
  assert.equal(await box(page), "engine~ -rpm 2000 -preset single -throttle 0.5 -follow throttle");
  await type(page, "rpm", "3000");
  assert.equal(await page.isChecked("[name=follow][value=rpm]"), true);
  await button(page, "stop").click();
  await page.locator("[name=running][value='0']:checked").waitFor();
});

visit("an event's button sounds, and takes over from the example", "solid", async (page) => {
  await button(page, "hit").click();
  await levelBetween(page, -60, -10);
  assert.equal(await page.getByRole("checkbox").isChecked(), false);
  await levelBetween(page, ...SILENCE);
});

visit("a layer plays alone, and quieter", "rain", async (page) => {
  await button(page, "Play").click();
  await type(page, "gain bed", "-100");
  await levelBetween(page, ...SOUND);
  await button(page, "Solo bed").click();
  await levelBetween(page, ...SILENCE);
  assert.equal(await clipboard(page, "Copy Pd box"), "rain~ -rate 8 -gain bed -100 -solo bed");
  await button(page, "Solo bed").click();
  await levelBetween(page, ...SOUND);
});

visit("the switch plays the book's method", "rain/rate=8/gain=-100", async (page) => {
  await button(page, "Play").click();
  await choose(page, "Method", "The book’s method");
  await levelBetween(page, -60, -10);
  assert.match(await page.textContent("#about"), /Chapter 38.*Marshall and Palmer/);
  await choose(page, "Method", "unsampled");
  await levelBetween(page, ...SILENCE);
});

visit("sounds play together, and the link brings them back", "rain/rate=20/surface=tin/gain=-100", async (page) => {
  await button(page, "Add tyres~ to the mix").click();
  await type(page, "speed", "20 20 21 22");
  await levelBetween(page, ...SOUND);
  const link = await clipboard(page, "Copy link");
  assert.equal(new URL(link).hash, "#rain/rate=20/surface=tin/gain=-100&tyres/speed=20_20_21_22");
  await page.waitForURL(link);
  await page.reload();
  await page.getByText("tyres~ -speed 20 20 21 22").waitFor();
  await button(page, "Play").click();
  await levelBetween(page, ...SOUND);
  await button(page, "Remove tyres~").click();
  await levelBetween(page, ...SILENCE);
  assert.equal(await page.isChecked("[name=surface][value=tin]"), true);
});

visit("the loudest link stays under the limiter's ceiling", "v8/rpm=6000/load=1/gain=24&rain/rate=200/gain=24", async (page) => {
  await button(page, "Play").click();
  assert.ok((await levelBetween(page, -20, 20)) < 0.701);
});

visit("a damaged link gives a message and the defaults", "v8", async (page) => {
  const damaged = ["nothing", "rain/rate=", "rain/rate=1e9", "rain/rate=NaN", "rain/surface=jelly", "rain/rate=5;pd quit",
    "rain/rate=%E0%A4", "rain/gain.moon=1", "rain/__proto__=1", "rain/seed=1", "rain/rate=1_2", "rain/<i id=x>a</i>=1",
    "<i id=x>a</i>", "rain&".repeat(9), `rain${"/rate=1".repeat(4000)}`];
  for (const link of damaged) {
    await page.evaluate((link) => (location.hash = link), link);
    await page.getByText("This link is damaged").waitFor();
    assert.deepEqual([await box(page), await page.locator("#x").count()], ["rain~ -rate 8", 0], link);
    if (link.includes("<")) assert.match(await notice(page), /<i id/);
    await button(page, "Dismiss").click();
  }
});

visit("a WAV file has the worklet's samples, and follows its seed", "rain/rate=12&v8", async (page) => {
  const { name, channels, samples } = await save(page, "Save WAV", 1.5, 1);
  assert.deepEqual([name, channels, samples.length], ["rain+v8-seed1.wav", 2, 72000]);
  const { base64 } = await page.evaluate(renderLink, { link: "rain/rate=12&v8", seconds: 1.5 });
  const played = Buffer.from(base64, "base64");
  assert.ok(decibels(samples) > -40 && samples.every((x, at) => Math.abs(x - played.readFloatLE(4 * at)) < 1e-6));
  const other = (await save(page, "Save WAV", 1.5, 2)).samples;
  assert.ok(decibels(samples.map((x, at) => x - other[at])) > decibels(samples) - 3);
});

visit("a loop's end leads into its start", "windwhistle", async (page) => {
  const plain = (await save(page, "Save WAV", 4, 5)).samples;
  const { name, channels, samples } = await save(page, "Save loop", 3, 5);
  assert.deepEqual([name, channels, samples.length], ["windwhistle-seed5-loop.wav", 1, 144000]);
  const seam = [...samples.slice(-20), ...samples.slice(0, 20)], unbroken = plain.slice(48000 - 20, 48000 + 20);
  assert.ok(decibels(seam) > -60 && decibels(seam.map((x, at) => x - unbroken[at])) < decibels(seam) - 40);
});

visit("a file too loud for its format is lowered, and says so", "v8/rpm=6000/load=1/gain=24", async (page) => {
  const { samples } = await save(page, "Save WAV", 1, 1);
  assert.ok(samples.filter((x) => Math.abs(x) > 0.9999).length < 50 && decibels(samples) > -20);
  assert.match(await page.textContent("#status"), /lowered by/);
});

visit("a long save shows its progress, and can be cancelled", Array(8).fill("offroad").join("&"), async (page) => {
  await page.fill("#length", "301");
  await button(page, "Save WAV").click();
  assert.equal(await page.isVisible("#progress"), false);
  await page.fill("#length", "300");
  await button(page, "Save WAV").click();
  await page.waitForFunction(() => document.querySelector("progress").value > 0);
  await button(page, "Cancel").click();
  assert.equal(await page.textContent("#status"), "Nothing was saved.");
});

visit("the keyboard alone finds a sound, plays it and moves a slider", "v8", async (page) => {
  const tabTo = async (selector, key = "Tab") => {
    for (let presses = 0; !(await page.locator(`${selector}:focus`).count()); presses++) {
      assert.ok(presses < 40, selector);
      await page.keyboard.press(key);
    }
  };
  await tabTo("#search");
  await page.keyboard.type("cloudburst");
  await tabTo(".sound");
  await page.keyboard.press("Enter");
  await levelBetween(page, ...SOUND);
  await tabTo("[aria-label=rate]");
  await page.keyboard.press("ArrowRight");
  assert.equal(await box(page), "rain~ -rate 8.1");
});

visit("a browser without worklets is told so", "", async (page) => {
  assert.match(await notice(page), /cannot run: this browser has no AudioWorkletNode/);
}, { prepare: (page) => page.addInitScript(() => delete window.AudioWorkletNode) });

visit("a browser without scripts is told so", "", async (page) => {
  assert.equal(await page.getByText("It needs JavaScript").isVisible(), true);
}, { javaScriptEnabled: false });
