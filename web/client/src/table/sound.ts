/** Sounds: a skin's own, or else a few plain tones. */

import type { Sounds } from "../protocol";
import { preferences } from "../storage";

/** The pitches of each event, in hertz. */
const TONES = {
  move: [262],
  capture: [392, 196],
  roll: [180, 240, 200],
  turn: [660, 880],
  win: [523, 659, 784, 1047],
} as const;
const TONE_SECONDS = 0.09;
const VOLUME = 0.07;
const TURN_VIBRATION = 60;

let audio: AudioContext | undefined;

// Browsers allow sound only after the user has done something on the page.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (!preferences.sound) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  });
}

export function playSound(event: keyof typeof TONES, skin: Sounds): void {
  if (!preferences.sound || !audio) return;
  if (event === "turn") navigator.vibrate?.(TURN_VIBRATION);
  const url = skin[event];
  if (url) new Audio(url).play().catch(() => {});
  else if (audio.state === "running") playTones(audio, TONES[event]);
}

function playTones(context: AudioContext, pitches: readonly number[]): void {
  pitches.forEach((frequency, index) => {
    const start = context.currentTime + index * TONE_SECONDS;
    const end = start + 2 * TONE_SECONDS;
    const tone = new OscillatorNode(context, { frequency, type: "triangle" });
    const envelope = new GainNode(context);
    envelope.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(VOLUME / 100, end);
    tone.connect(envelope).connect(context.destination);
    tone.start(start);
    tone.stop(end);
  });
}
