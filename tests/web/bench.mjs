// Prints the page's download, and what each sound's example costs in Chromium's worklet.
import { readFile, readdir } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { BUILD, launch, renderLink } from "./browser.mjs";

const SECONDS = 30, ROUNDS = 3;

const files = await Promise.all((await readdir(BUILD)).map((name) => readFile(new URL(name, BUILD))));
const megabytes = (sizes) => (sizes.reduce((sum, bytes) => sum + bytes.length, 0) / 1e6).toFixed(2);
console.log(`The download is ${megabytes(files)} MB, or ${megabytes(files.map((bytes) => gzipSync(bytes)))} MB with gzip.`);

const { sounds } = JSON.parse(await readFile(new URL("catalogue.json", BUILD)));
const { browser, url, close } = await launch();
try {
  const page = await browser.newPage();
  console.log(`Chromium ${browser.version()}, best of ${ROUNDS} renders of ${SECONDS} s\n\n| Link | % of a core |\n|---|---|`);
  for (const link of process.argv[2] ? process.argv.slice(2) : sounds.map(({ name }) => name)) {
    await page.goto(url);
    let best = Infinity;
    for (let round = 0; round < ROUNDS; round++) {
      const { milliseconds, faults } = await page.evaluate(renderLink, { link, seconds: SECONDS, isTimed: true });
      if (faults.length) throw new Error(faults.join("; "));
      best = Math.min(best, milliseconds);
    }
    console.log(`| \`${link}\` | ${(best / SECONDS / 10).toFixed(2)} |`);
  }
} finally {
  await close();
}
