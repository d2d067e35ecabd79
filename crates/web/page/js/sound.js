// The knock of a piece and a chime at the end, made on the spot, with their switch.

import { onClick } from "./dom.js";
import { slot } from "./record/storage.js";

/** @import { Session } from "./session.js" */

/** @typedef {[hertz: number, start: number, seconds: number][]} Notes */

/** @type {Record<string, Notes>} */
const SOUNDS = {
  move: [[330, 0, 0.07]],
  capture: [
    [260, 0, 0.05],
    [390, 0.05, 0.08],
  ],
  check: [
    [330, 0, 0.07],
    [880, 0.04, 0.2],
  ],
  end: [
    [523, 0, 0.3],
    [659, 0.12, 0.3],
    [784, 0.24, 0.5],
  ],
};

/** @param {Session} session */
export function setUpSound(session) {
  /** @type {import("./record/library.js").Slot<boolean>} */
  const setting = slot("localStorage", "ettu-sound");
  let isOn = setting.read() ?? true;
  /** @param {Notes} notes */
  const sound = (notes) => {
    // A browser keeps a page silent until the user has touched it.
    if (!isOn || !navigator.userActivation.hasBeenActive) return;
    // After the move is drawn, since the first sound is slow to start.
    requestAnimationFrame(() => setTimeout(() => ring(notes)));
  };
  const toggle = onClick("sound", () => {
    isOn = !isOn;
    toggle.ariaPressed = String(isOn);
    setting.write(isOn);
    sound(SOUNDS.move);
  });
  toggle.ariaPressed = String(isOn);

  let before = { entry: session.entry, id: session.node.id, result: session.game.result };
  session.watch(() => {
    const { entry, node, view, game, mode } = session;
    const [isSameGame, hasEnded] = [
      entry === before.entry && !session.isWatching,
      mode === "play" && game.result && !before.result,
    ];
    const kind = view.check ? "check" : view.last?.san.includes("x") ? "capture" : "move";
    if (isSameGame && (hasEnded || node.parent?.id === before.id)) sound(SOUNDS[hasEnded ? "end" : kind]);
    before = { entry, id: node.id, result: game.result };
  });
}

/** @type {AudioContext | undefined} */
let audio;

/** @param {Notes} notes */
function ring(notes) {
  audio ??= new AudioContext();
  for (const [frequency, start, seconds] of notes) {
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    const at = audio.currentTime + start;
    volume.gain.setValueAtTime(0.25, at).exponentialRampToValueAtTime(0.001, at + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + seconds);
  }
}
