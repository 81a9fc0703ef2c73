// Prints the page's download, and what each sound's example costs in Chromium's worklet.
import { readFile, readdir } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { BUILD, launch, renderLink } from "./browser.mjs";

const SECONDS = 60, ROUNDS = 3;

const files = await Promise.all((await readdir(BUILD)).map((name) => readFile(new URL(name, BUILD))));
const megabytes = (sizes) => (sizes.reduce((sum, bytes) => sum + bytes.length, 0) / 1e6).toFixed(2);
console.log(`The download is ${megabytes(files)} MB, or ${megabytes(files.map((bytes) => gzipSync(bytes)))} MB with gzip.`);

const { sounds } = JSON.parse(await readFile(new URL("catalogue.json", BUILD)));
const { browser, url, close } = await launch();
try {
  const page = await browser.newPage(), system = await browser.newBrowserCDPSession();
  const spent = async () => (await system.send("SystemInfo.getProcessInfo")).processInfo
    .filter(({ type }) => type === "renderer").reduce((sum, { cpuTime }) => sum + cpuTime, 0);

  /** The processor time of a render, which other programs disturb less than they do the clock's. */
  async function cost(link, seconds) {
    const before = await spent();
    const { faults } = await page.evaluate(renderLink, { link, seconds, isTimed: true });
    if (faults.length) throw new Error(faults.join("; "));
    return (await spent()) - before;
  }

  console.log(`Chromium ${browser.version()}, median of ${ROUNDS} rounds\n\n| Link | % of a core |\n|---|---|`);
  for (const link of process.argv[2] ? process.argv.slice(2) : sounds.map(({ name }) => name)) {
    await page.goto(url);
    await cost(link, 1);
    const costs = [];
    while (costs.length < ROUNDS) costs.push((await cost(link, 1 + SECONDS)) - (await cost(link, 1)));
    console.log(`| \`${link}\` | ${((100 * costs.sort((a, b) => a - b)[ROUNDS >> 1]) / SECONDS).toFixed(1)} |`);
  }
} finally {
  await close();
}
