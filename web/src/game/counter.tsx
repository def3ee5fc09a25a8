import type { VNode } from 'preact';
import { Icon } from '../ui/icon';
import type { Screen } from '../wasm/mines_web_game';

/** The mines left. While the words count them, it is lit and shows their number. */
export function MineCounter({ screen, left }: { screen: Screen; left?: number }): VNode {
  const count = screen.counted ?? left;
  return (
    <span
      class={screen.counted === undefined ? 'counter' : 'counter lit'}
      role="img"
      aria-label={`Mines left: ${count ?? 'hidden'}`}
    >
      <Icon name="mine" />
      {count ?? '–'}
    </span>
  );
}
