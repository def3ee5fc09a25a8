import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { announce } from '../ui/announce';
import { Icon } from '../ui/icon';

const SHOWN_EVERY_MS = 100;
/** A screen reader is told when these many seconds are left. */
const WARNINGS = [60, 10];

/** Times are on the clock of `performance.now()`. */
export class Stopwatch {
  #spentMs: number;
  #since: number | undefined;

  constructor(spentMs: number) {
    this.#spentMs = spentMs;
  }

  start(): void {
    this.#since ??= performance.now();
  }

  stop(at = performance.now()): void {
    this.#spentMs = this.read(at);
    this.#since = undefined;
  }

  read(at = performance.now()): number {
    return Math.round(this.#spentMs + Math.max(at - (this.#since ?? at), 0));
  }
}

function useReading(read: () => number): number {
  const [, setReading] = useState(read);
  useEffect(() => {
    const timer = setInterval(() => setReading(read()), SHOWN_EVERY_MS);
    return () => clearInterval(timer);
  });
  return read();
}

export function minutes(ms: number): string {
  const seconds = Math.max(Math.ceil(ms / 1000), 0);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

export function Countdown({ leftMs, onZero }: { leftMs: () => number; onZero: () => void }): VNode {
  const seconds = useReading(() => Math.max(Math.ceil(leftMs() / 1000), 0));
  useEffect(() => {
    if (seconds === 0) onZero();
    if (WARNINGS.includes(seconds)) announce(`${seconds} seconds left.`);
  }, [seconds]);
  return (
    <span class={seconds <= 10 ? 'counter bad' : 'counter'} role="timer" aria-label="Time left">
      <Icon name="clock" />
      {minutes(seconds * 1000)}
    </span>
  );
}

export function TimeSpent({ watch }: { watch: Stopwatch }): VNode {
  const seconds = useReading(() => Math.floor(watch.read() / 1000));
  return (
    <span class="counter" role="timer" aria-label="Time">
      <Icon name="clock" />
      {minutes(seconds * 1000)}
    </span>
  );
}
