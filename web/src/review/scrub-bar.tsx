import type { VNode } from 'preact';
import { Menu } from '../ui/menu';
import type { ReviewScreen } from '../wasm/mines_web_game';
import type { Replay } from './replay';

const SPEEDS = [
  { speed: 0.25, label: '¼×' },
  { speed: 0.5, label: '½×' },
  ...[1, 2, 4, 8].map((speed) => ({ speed, label: `${speed}×` })),
];

interface Props {
  review: ReviewScreen;
  replay: Replay;
  onSeek: (step: number) => void;
}

export function ScrubBar({ review, replay, onSeek }: Props): VNode {
  const { step, steps, place, clock, findings } = review;
  const speeds = SPEEDS.map(({ speed, label }) => ({
    label,
    checked: speed === replay.speed,
    onSelect: () => replay.setSpeed(speed),
  }));
  const chosen = speeds.find(({ checked }) => checked)?.label;
  return (
    <div class="scrub">
      <div class="track">
        {replay.facts?.hesitations.map(({ click, step }) => (
          <i key={`click ${click}`} class="slow" style={{ '--at': step / steps }} />
        ))}
        {findings.map(({ step, is_a_mistake: isAMistake }) => (
          <i
            key={step}
            class={isAMistake ? 'mistake' : undefined}
            style={{ '--at': (step + 1) / steps }}
          />
        ))}
        <input
          type="range"
          aria-label="Move"
          aria-valuetext={place}
          min={0}
          max={steps}
          value={step}
          onInput={({ currentTarget }) => onSeek(currentTarget.valueAsNumber)}
        />
      </div>
      <small role="timer" aria-label="Time">
        {replay.frame?.clock ?? clock}
      </small>
      <Menu label="Speed" text={chosen} name={`Speed ${chosen}`} items={speeds} />
    </div>
  );
}
