// node render.mjs FOLDER SECONDS LINK...: writes what the worklet plays for the Nth link as N.raw, with N.json.
import { writeFile } from "node:fs/promises";
import { launch, renderLink } from "./browser.mjs";

const [folder, seconds, ...links] = process.argv.slice(2);
const { browser, url, close } = await launch();
try {
  const page = await browser.newPage();
  for (const [at, link] of links.entries()) {
    if (at % 10 === 0) await page.goto(url); // frees the worklets
    const { base64, ...facts } = await page.evaluate(renderLink, { link, seconds: Number(seconds) });
    await writeFile(`${folder}/${at}.raw`, Buffer.from(base64, "base64"));
    await writeFile(`${folder}/${at}.json`, JSON.stringify(facts));
  }
} finally {
  await close();
}
