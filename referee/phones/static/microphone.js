// Sound leaves the phone only from the buzz to the ruling, and while the reply button is held.

import { act, phone, post, tick, update } from "./link.js";

// The laptop's limit, in samples.
const MOST_SAMPLES = 120000;
// A word's last sound comes after the finger has lifted.
const TAIL_MS = 350;
// The phone's own filters would make the channels unlike one another.
const RAW = { echoCancellation: false, noiseSuppression: false, autoGainControl: false, channelCount: 1 };

let context;
let track;
let waiting = [];
let position = 0;
let sending = false;
let reply = null;

export async function openMicrophone() {
  track?.stop();
  context?.close();
  // Safari starts a context only within the tap itself, before anything is awaited.
  context = new AudioContext();
  context.resume();
  try {
    const stream = await navigator.mediaDevices.getUserMedia({ audio: RAW });
    await context.audioWorklet.addModule("tap.js");
    const tap = new AudioWorkletNode(context, "tap");
    tap.port.onmessage = ({ data }) => take(data);
    context.createMediaStreamSource(stream).connect(tap).connect(context.destination);
    [track] = stream.getAudioTracks();
    context.onstatechange = track.onended = track.onmute = track.onunmute = report;
    update({ problem: "" });
    report();
  } catch {
    update({ problem: "Nie mam mikrofonu. Zezwól na niego w ustawieniach tej strony i spróbuj jeszcze raz." });
  }
}

// A locked screen interrupts the context, and then the button comes back.
function report() {
  update({ microphone: context.state === "running" && track.readyState === "live" && !track.muted });
  if (phone.microphone) navigator.wakeLock?.request("screen").catch(() => null);
  tick();
}

document.addEventListener("visibilitychange", () => document.hidden || context?.resume().then(report));

function take(samples) {
  reply?.push(samples);
  position += samples.length;
  waiting = phone.view?.listens && !phone.gone ? [...waiting, samples] : [];
  send();
}

function joined(pieces) {
  const whole = new Int16Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  pieces.reduce((at, piece) => whole.set(piece, at) ?? at + piece.length, 0);
  return whole;
}

// One request at a time. Its position lets the laptop notice whatever was lost.
async function send() {
  if (sending || !waiting.length) return;
  const samples = joined(waiting.splice(0)).slice(-MOST_SAMPLES);
  sending = true;
  await post(`sound/${context.sampleRate}/${position - samples.length}`, samples);
  sending = false;
  send();
}

export function beginReply() {
  reply = [];
  update({ speaking: true });
}

export function endReply() {
  if (!phone.speaking) return;
  update({ speaking: false });
  setTimeout(() => {
    if (reply) act(`sound/${context.sampleRate}/reply`, joined(reply).slice(0, MOST_SAMPLES));
    reply = null;
  }, TAIL_MS);
}
