import type { VNode } from 'preact';
import { Setting } from '../game/setting';
import { StorageNotice } from '../storage';
import { Page } from '../ui/page';
import { Topic } from '../wasm/mines_web_game';

const KEYS = [
  ['Arrows', 'Move on the board'],
  ['Enter, Space', 'Dig, or chord on a number'],
  ['F', 'Flag'],
  ['H, W, O', 'Hint, why, odds'],
  ['P', 'Pause'],
  ['N, F2', 'New game'],
  ['U, T, R', 'Take back, retry, review'],
  ['Z, +, −', 'Zoom'],
];

export default function Settings(): VNode {
  return (
    <Page title="Settings">
      <StorageNotice />
      <div class="card">
        <Setting topic={Topic.Theme} />
        <Setting topic={Topic.Sound} />
      </div>
      <div class="card">
        <Setting topic={Topic.Deal} />
        <Setting topic={Topic.Loss} />
        <Setting topic={Topic.Number} />
        <Setting topic={Topic.Counters} />
      </div>
      <details class="aside">
        <summary>Keys</summary>
        {KEYS.map(([keys, meaning]) => (
          <p key={keys}>
            <b>{keys}</b> {meaning}
          </p>
        ))}
      </details>
      <small>
        Your games stay in this browser, and nothing is sent anywhere. The typeface is Inter, under
        the <a href="./Inter-OFL.txt">Open Font License</a>.
      </small>
    </Page>
  );
}
