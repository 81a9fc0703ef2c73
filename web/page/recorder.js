// A worker that takes one order and answers with its progress, and then with a WAV file.
import { Engine, MOST_FRAMES, reasonOf } from "./engine.js";

const FADE_SECONDS = 1; // as towav~'s

/** @param {Outcome} outcome */
const tell = (outcome) => postMessage(outcome);

/** @param {Engine} engine @param {number[]} players @param {Float32Array} sum */
function mix(engine, players, sum) {
  sum.fill(0);
  for (let at = 0, told = 0; at < sum.length; at += 2 * MOST_FRAMES) {
    const count = Math.min(2 * MOST_FRAMES, sum.length - at);
    for (const player of players) {
      const stereo = engine.render(player, count / 2);
      for (let i = 0; i < count; i++) sum[at + i] += stereo[i];
    }
    if (at / sum.length > told + 0.01) tell({ progress: (told = at / sum.length) });
  }
}

/** @param {Order} order */
async function record({ kit, scores, seconds, rate, loop }) {
  const engine = await Engine.start(kit);
  const players = scores.map((score) => engine.open(score, rate));
  const frames = Math.round(seconds * rate);
  const fade = loop ? Math.min(FADE_SECONDS * rate, Math.floor(frames / 2)) : 0;
  const sum = new Float32Array(2 * (frames + fade));
  mix(engine, players, sum);

  const address = engine.reserve(frames + fade);
  engine.samples(address, frames + fade).set(sum);
  const start = engine.loop(address, frames, fade);
  const samples = engine.samples(start, frames);
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  for (let i = 0; peak > 1 && i < samples.length; i++) samples[i] /= peak;
  tell({ wav: engine.wav(start, frames, Math.max(...scores.map((score) => score.channels)), rate), peak });
}

onmessage = ({ data }) => record(data).catch((fault) => tell({ fault: reasonOf(fault) }));
