// Serves build/web below a sub-path on localhost, and opens it in headless Chromium.
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { chromium } from "../../web/node_modules/playwright-core/index.mjs";

export const BUILD = new URL("../../build/web/", import.meta.url);
const SUB_PATH = "/a/class/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

async function serve(request, response) {
  const name = request.url === SUB_PATH ? "index.html" : request.url.slice(SUB_PATH.length);
  const isOurs = request.url.startsWith(SUB_PATH) && /^[\w.-]+$/.test(name);
  const body = isOurs && (await readFile(new URL(name, BUILD)).catch(() => null));
  response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
  response.end(body || "");
}

export async function launch() {
  const executablePath = process.env.CHROMIUM || execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: OFFLINE });
  const server = createServer(serve);
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const url = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  return { browser, url, close: () => browser.close().finally(() => server.close()) };
}

/** Runs in the page: plays a link through the page's own mixer and worklet, faster than real time. Returns
 * the samples from before the limiter. A timed render runs the limiter too, and returns none. */
export async function renderLink({ link, seconds, isTimed = false }) {
  const [{ Mixer }, { readLink }, { scoreOf }] = await Promise.all(
    ["mixer.js", "link.js", "setting.js"].map((name) => import(new URL(name, location.href))));
  window.catalogue ??= await (await fetch("catalogue.json")).json();
  window.kit ??= { wasm: await (await fetch("player.wasm")).arrayBuffer(), helpers: window.catalogue.helpers };
  const context = new OfflineAudioContext(2, seconds * 48000, 48000);
  const mixer = await Mixer.start(context, window.kit);
  const { mix, faults } = readLink(window.catalogue, link);
  if (!isTimed) {
    mixer.limiter.disconnect();
    mixer.sum.disconnect();
    mixer.sum.connect(context.destination);
  }
  const scores = mix.map((setting, at) => scoreOf(setting, 1 + at));
  await Promise.all(scores.map((score) => new Promise((open) =>
    mixer.play(score, (fault) => open(fault && faults.push(fault))))));
  const sound = await context.startRendering();
  if (isTimed) return { faults };
  const bytes = new Blob([sound.getChannelData(0), sound.getChannelData(1)]);
  const reader = new FileReader();
  await new Promise((onload) => Object.assign(reader, { onload }).readAsDataURL(bytes));
  return { scores, faults, base64: reader.result.split(",")[1] };
}
