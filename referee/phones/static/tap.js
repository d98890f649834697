// On the audio thread: hands the microphone's samples to the page, a twentieth of a second at a time.

class Tap extends AudioWorkletProcessor {
  samples = [];

  process([[channel]]) {
    for (const sample of channel ?? []) this.samples.push(Math.max(-1, Math.min(1, sample)) * 32767);
    if (this.samples.length >= sampleRate / 20) this.port.postMessage(Int16Array.from(this.samples.splice(0)));
    return true;
  }
}

registerProcessor("tap", Tap);
