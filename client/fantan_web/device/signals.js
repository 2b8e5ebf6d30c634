// Sound and vibration. The sounds are made here, so there is nothing to download.

import { recall } from "./storage.js";

/** Each note is its pitch in Hz, its start and length in seconds, and its volume. */
const TUNES = {
  turn: [
    [659, 0, 0.25, 0.2],
    [988, 0.12, 0.45, 0.2],
  ],
  card: [[190, 0, 0.06, 0.16]],
  chat: [[880, 0, 0.12, 0.07]],
  win: [523, 659, 784, 1047].map((pitch, index) => [pitch, index * 0.11, 0.5, 0.16]),
  alarm: [
    [330, 0, 0.2, 0.25],
    [262, 0.22, 0.4, 0.25],
  ],
};
/** @type {Record<string, number[]>} */
const BUZZES = { turn: [70, 50, 70], win: [200], alarm: [250, 80, 250] };

/** @type {AudioContext | undefined} */
let audio;
let wasTouched = false;

/** Browsers allow neither signal before a tap, and iOS suspends sound again after a lock. */
export function unlockSignals() {
  wasTouched = true;
  if (recall("muted") || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** @param {keyof typeof TUNES} name */
export function signal(name) {
  if (recall("muted") || !wasTouched) return;
  if (BUZZES[name]) navigator.vibrate?.(BUZZES[name]);
  if (audio?.state !== "running") return;
  for (const [frequency, delay, length, volume] of TUNES[name]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const envelope = new GainNode(audio);
    envelope.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(envelope).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
