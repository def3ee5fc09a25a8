/** A note to play once the one before has ended. At 0 hertz it is a rest. */
export interface Tone {
  hz: number;
  ms: number;
}

const VOLUME = 0.12;
/** A note that starts or stops at once makes a click. */
const FADE_S = 0.004;

let context: AudioContext | undefined;
let playing: GainNode | undefined;

/** A new jingle replaces the old one, so sound never lags behind play. */
export function playTones(tones: readonly Tone[]): void {
  if (tones.length === 0 || typeof AudioContext === 'undefined') return;
  context ??= new AudioContext();
  // A browser that wants a gesture first stays silent until there is one.
  context.resume().catch(() => {});
  playing?.disconnect();
  playing = new GainNode(context, { gain: 0 });
  const voice = new OscillatorNode(context, { type: 'triangle' });
  let start = context.currentTime;
  for (const { hz, ms } of tones) {
    const end = start + Math.max(ms / 1000, 2 * FADE_S);
    const volume = hz > 0 ? VOLUME : 0;
    voice.frequency.setValueAtTime(hz, start);
    playing.gain
      .setValueAtTime(0, start)
      .linearRampToValueAtTime(volume, start + FADE_S)
      .setValueAtTime(volume, end - FADE_S)
      .linearRampToValueAtTime(0, end);
    start = end;
  }
  voice.connect(playing).connect(context.destination);
  voice.start();
  voice.stop(start);
}
