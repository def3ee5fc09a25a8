// The game's clock: showing it, storing it, and stopping it when the board is out of sight.

import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { act, game, setOnScreen, storeClock } from '../game';
import { Icon } from '../ui/icon';

const SHOWN_EVERY_MS = 200;
const STORED_EVERY_MS = 3000;
/** A move whose event is still on its way must not find its time counted already. */
const EVENT_LAG_MS = 500;

export function Clock({ isRunning }: { isRunning: boolean }): VNode {
  const [, setShown] = useState('');
  useEffect(() => {
    if (!isRunning) return undefined;
    const showing = setInterval(() => setShown(game.clockAt(performance.now())), SHOWN_EVERY_MS);
    const storing = setInterval(
      () => storeClock(performance.now() - EVENT_LAG_MS),
      STORED_EVERY_MS,
    );
    return () => [showing, storing].forEach(clearInterval);
  }, [isRunning]);
  return (
    <span class="counter" role="timer" aria-label="Time">
      <Icon name="clock" />
      {game.clockAt(performance.now())}
    </span>
  );
}

/** The clock runs only while the board can be seen. */
export function useClockWhileSeen(): void {
  useLayoutEffect(() => {
    const hide = (): void => void act(() => game.hide(performance.now()));
    const onVisibility = (): void => void (document.hidden && hide());
    document.addEventListener('visibilitychange', onVisibility);
    addEventListener('pagehide', hide);
    setOnScreen(true);
    return () => {
      setOnScreen(false);
      document.removeEventListener('visibilitychange', onVisibility);
      removeEventListener('pagehide', hide);
      void act(() => game.runClock(performance.now()));
    };
  }, []);
}
