// Storm's own screens: before it starts, and while it waits.

import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { useKeys } from '../shell/keys';
import { Button, LinkButton } from '../ui/button';
import { Page } from '../ui/page';
import type { TrainOverview } from '../wasm/mines_web_library';
import { minutes } from './stopwatch';

export function Storm({ storm: { best, text } }: TrainOverview): VNode {
  return (
    <Page title="Storm" parent="#/train">
      <section class="card snug">
        {best !== undefined && (
          <div>
            <small>Your best</small>
            <b class="score">{best}</b>
          </div>
        )}
        <p>{text}</p>
        <LinkButton kind="primary" href="#/train/storm/run">
          Start
        </LinkButton>
      </section>
    </Page>
  );
}

/** A Storm that has been out of sight waits until the player is ready. Gives how to go on. */
export function usePause(isAStorm: boolean, isResumed: boolean | undefined): [boolean, () => void] {
  const [isPaused, setPaused] = useState<boolean>();
  useLayoutEffect(() => {
    const pause = (): void => void (document.hidden && setPaused(true));
    document.addEventListener('visibilitychange', pause);
    return () => document.removeEventListener('visibilitychange', pause);
  }, []);
  return [isAStorm && (isPaused ?? isResumed ?? false), () => setPaused(false)];
}

interface PausedProps {
  label: string;
  leftMs: () => number;
  onGoOn: () => void;
  onEnd: () => void;
}

export function Paused({ label, leftMs, onGoOn, onEnd }: PausedProps): VNode {
  // The puzzle notes its time as it leaves the screen, which is after this is first drawn.
  const [left, setLeft] = useState(leftMs);
  useLayoutEffect(() => setLeft(leftMs()), []);
  useKeys({ p: onGoOn });
  return (
    <Page title="Paused" parent="#/train/storm">
      <section class="card snug">
        <p>
          {label}, with {minutes(left)} left.
        </p>
        <div class="actions">
          <Button onClick={onEnd}>End the Storm</Button>
          <Button kind="primary" onClick={onGoOn}>
            Resume
          </Button>
        </div>
      </section>
    </Page>
  );
}
