import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { act, game } from '../game';
import { Setting } from '../game/setting';
import { replace } from '../shell/router';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';
import { Page } from '../ui/page';
import { type Ladder, nearestSize, Topic } from '../wasm/mines_web_game';

/** Leaves for the board, unless `open` gives a reason why there is none. */
function start(open: () => string | undefined, refuse?: (reason: string) => void): void {
  let reason: string | undefined;
  void act(() => {
    reason = open();
  });
  if (reason === undefined) replace('#/play');
  else refuse?.(reason);
}

export default function NewGame(): VNode {
  const [ladder] = useState(() => game.ladder());
  return (
    <Page title="New game" parent="#/play">
      <ul class="rows">
        {ladder.rungs.map(({ size, name, detail }) => (
          <li key={size}>
            <button type="button" onClick={() => start(() => game.openSize(size))}>
              {name}
              <small class="end">{detail}</small>
            </button>
          </li>
        ))}
      </ul>
      <div class="card">
        <Setting topic={Topic.Grade} />
        <Setting topic={Topic.Deal} />
      </div>
      <Custom ladder={ladder} />
      <Numbered ladder={ladder} />
    </Page>
  );
}

function Custom({ ladder }: { ladder: Ladder }): VNode {
  const [typed, setTyped] = useState(ladder.custom.measures.map(String));
  const [width = 0, height = 0, mines = 0] = typed.map(Number);
  const nearest = nearestSize(width, height, mines);
  const limits = [...ladder.largest, nearestSize(width, height, Infinity).measures[2]];
  const isTooLarge = width > ladder.largest[0] || height > ladder.largest[1];
  function submit(event: Event): void {
    event.preventDefault();
    start(() => game.openSize(nearest.size));
  }
  return (
    <form class="card" onSubmit={submit}>
      <h2>Custom</h2>
      <div class="fields">
        {['Width', 'Height', 'Mines'].map((name, place) => (
          <label key={name} class="field">
            {name}
            <input
              type="number"
              required
              min={nearestSize(0, 0, 0).measures[place]}
              max={limits[place]}
              value={typed[place]}
              onInput={({ currentTarget: { value } }) =>
                setTyped(typed.map((old, at) => (at === place ? value : old)))
              }
            />
          </label>
        ))}
        <Button kind="primary" type="submit" aria-label="Play this size">
          Play
        </Button>
      </div>
      {isTooLarge && (
        <Notice kind="problem">That is too large. The limit is {ladder.largest.join('×')}.</Notice>
      )}
      <small>
        {nearest.density} Up to {ladder.largest.join('×')}.
      </small>
    </form>
  );
}

function Numbered({ ladder }: { ladder: Ladder }): VNode {
  const [reason, setReason] = useState<string>();
  const custom = ladder.rungs.some(({ size }) => size === ladder.custom.size)
    ? []
    : [ladder.custom];
  function submit(event: Event): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const [size = '', number = ''] = ['size', 'number'].map((name) => String(form.get(name)));
    start(() => game.openNumber(size, number, false), setReason);
  }
  return (
    <form class="card" onSubmit={submit}>
      <h2>Game number</h2>
      <div class="fields">
        <label class="field">
          Number
          <input name="number" inputMode="numeric" autocomplete="off" required />
        </label>
        <label class="field">
          Size
          <select name="size">
            {[...ladder.rungs, ...custom].map(({ size, name }) => (
              <option key={size} value={size}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <Button type="submit" aria-label="Play this number">
          Play
        </Button>
      </div>
      {reason && <Notice kind="problem">{reason}</Notice>}
      <small>The same number gives a friend the same board.</small>
    </form>
  );
}
