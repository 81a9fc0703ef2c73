// The spectrogram and the level meter. Both show the mix before the volume.
import { byId, make } from "./dom.js";

const LOWEST_HZ = 30, HIGHEST_HZ = 20000, SECONDS = 8;
const COLUMNS = 480, ROWS = 220;
const FAINTEST_DB = -105, STRONGEST_DB = -25; // of one bin
const METER_DB = 60, METER_SECONDS = 0.3, PEAK_FALL_DB_A_SECOND = 20;
const COLOURS = [[5, 6, 10], [40, 20, 90], [130, 40, 120], [220, 80, 70], [255, 180, 84], [255, 250, 220]];

/** From 0 at the bottom to 1 at the top. @param {number} hertz */
const heightOf = (hertz) => Math.log(hertz / LOWEST_HZ) / Math.log(HIGHEST_HZ / LOWEST_HZ);

/** @param {number} x */
const within01 = (x) => Math.min(Math.max(x, 0), 1);

/** @param {string} id @param {[number, string][]} ticks each a place from 0 to 1, and its text */
function label(id, ticks) {
  for (const [at, text] of ticks) byId(id).appendChild(make("span", {}, text)).style.setProperty("--at", `${100 * at}%`);
}

export function labelAxes() {
  label("hertz", [50, 100, 200, 500, 1000, 2000, 5000, 10000].map((hertz) =>
    [heightOf(hertz), hertz < 1000 ? `${hertz} Hz` : `${hertz / 1000} kHz`]));
  label("seconds", [8, 6, 4, 2, 0].map((ago) => [1 - ago / SECONDS, ago ? `−${ago} s` : "now"]));
  label("decibels", [0, 20, 40, 60].map((below) => [1 - below / METER_DB, below ? `−${below}` : "dBFS"]));
}

/** Returns the function that adds the newest columns. @param {AnalyserNode} analyser */
function spectrogram(analyser) {
  const canvas = Object.assign(/** @type {HTMLCanvasElement} */ (byId("spectrogram")), { width: COLUMNS, height: ROWS });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const spectrum = new Float32Array(analyser.frequencyBinCount), column = pen.createImageData(1, ROWS);
  const edges = Array.from({ length: ROWS + 1 }, (_, row) =>
    Math.round((LOWEST_HZ * (HIGHEST_HZ / LOWEST_HZ) ** (row / ROWS) * analyser.fftSize) / analyser.context.sampleRate));
  column.data.fill(255);
  pen.fillStyle = `rgb(${COLOURS[0]})`;
  pen.fillRect(0, 0, COLUMNS, ROWS);
  return (/** @type {number} */ count) => {
    analyser.getFloatFrequencyData(spectrum);
    for (let row = 0; row < ROWS; row++) {
      const decibels = Math.max(...spectrum.subarray(edges[row], Math.max(edges[row + 1], edges[row] + 1)));
      const shade = within01((decibels - FAINTEST_DB) / (STRONGEST_DB - FAINTEST_DB)) * (COLOURS.length - 1);
      const below = COLOURS[Math.floor(shade)], above = COLOURS[Math.ceil(shade)];
      column.data.set(below.map((part, at) => part + (above[at] - part) * (shade % 1)), 4 * (ROWS - 1 - row));
    }
    pen.drawImage(canvas, -count, 0);
    for (let x = COLUMNS - count; x < COLUMNS; x++) pen.putImageData(column, x, 0);
  };
}

/** Returns the function that moves it on by some seconds. @param {AnalyserNode} analyser */
function meter(analyser) {
  const wave = new Float32Array(analyser.fftSize), bar = byId("meter");
  let power = 0, peak = -METER_DB;
  return (/** @type {number} */ seconds) => {
    analyser.getFloatTimeDomainData(wave);
    const squares = wave.map((sample) => sample * sample);
    power += (squares.reduce((sum, x) => sum + x) / wave.length - power) * (1 - Math.exp(-seconds / METER_SECONDS));
    peak = Math.max(peak - PEAK_FALL_DB_A_SECOND * seconds, 10 * Math.log10(Math.max(...squares)), -METER_DB);
    const level = Math.max(10 * Math.log10(power), -METER_DB);
    bar.style.setProperty("--level", `${100 * within01(1 + level / METER_DB)}%`);
    bar.style.setProperty("--peak", `${100 * within01(1 + peak / METER_DB)}%`);
    bar.ariaValueNow = level.toFixed(0);
    byId("level").textContent = level > -METER_DB ? `${level.toFixed(0).replace("-", "−")} dB` : "";
    return peak > -METER_DB || level > -METER_DB;
  };
}

/** The picture stands still while nothing plays. @param {AudioNode} sound @param {() => boolean} isPlaying */
export function watch(sound, isPlaying) {
  const analyser = new AnalyserNode(sound.context, { fftSize: 4096, smoothingTimeConstant: 0 });
  sound.connect(analyser);
  const addColumns = spectrogram(analyser), moveMeter = meter(analyser);
  let drawn = 0, isMoving = false;
  requestAnimationFrame(function draw() {
    const due = Math.floor((sound.context.currentTime * COLUMNS) / SECONDS), count = Math.min(due - drawn, COLUMNS);
    drawn = due;
    if (count > 0 && isPlaying()) addColumns(count);
    if (count > 0 && (isPlaying() || isMoving)) isMoving = moveMeter((count * SECONDS) / COLUMNS);
    requestAnimationFrame(draw);
  });
}
