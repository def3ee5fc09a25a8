// The games, newest first.

import type { VNode } from 'preact';
import { Figures } from '../game/figures';
import { boardLink, reviewLink } from '../library/open';
import { Button } from '../ui/button';
import { ChoiceRow } from '../ui/choice-row';
import { Icon } from '../ui/icon';
import type { GameRow, List } from '../wasm/mines_web_library';

interface Props {
  lists: List[];
  chosen: string;
  /** What shows if there are no rows. */
  empty: string;
  rows: GameRow[];
  onChoose: (list: string) => void;
  /** Absent if there are no more. */
  onMore?: () => void;
  showsFigures: boolean;
  onFigures: (areShown: boolean) => void;
}

export function GameList(props: Props): VNode {
  const { lists, chosen, empty, rows, onChoose, onMore, showsFigures, onFigures } = props;
  const terms = new Map(rows.flatMap((row) => row.figures.map((it) => [it.name, it.meaning])));
  return (
    <section class="card game-list">
      <header>
        <h2>History</h2>
        {rows.some(({ board }) => !board) && <small>Open a game to review it</small>}
      </header>
      <ChoiceRow label="Show" choices={lists} value={chosen} onChange={onChoose} />
      {rows.length === 0 && <p class="caption">{empty}</p>}
      {rows.length > 0 && (
        <ol aria-label="History">
          {rows.map((row) => (
            <Game key={row.key} row={row} showsFigures={showsFigures} />
          ))}
        </ol>
      )}
      {onMore && <Button onClick={onMore}>Show more</Button>}
      {terms.size > 0 && (
        <label class="caption switch">
          <input type="checkbox" checked={showsFigures} onChange={() => onFigures(!showsFigures)} />
          Figures for speed players
        </label>
      )}
      {showsFigures && terms.size > 0 && (
        <details class="caption">
          <summary>What the figures mean</summary>
          {[...terms].map(([name, meaning]) => (
            <p key={name}>
              <b>{name}:</b> {meaning}
            </p>
          ))}
        </details>
      )}
    </section>
  );
}

function Game({ row, showsFigures }: { row: GameRow; showsFigures: boolean }): VNode {
  const { key, date, is_won, title, detail, time, board } = row;
  return (
    <li>
      <a href={board ? boardLink(board) : reviewLink(key)}>
        <span class={is_won ? 'badge good' : 'badge muted'}>
          <Icon name={is_won ? 'tick' : 'mine'} />
        </span>
        <b>{title}</b>
        <small>{detail}</small>
        <b>{time}</b>
        <small>{board ? 'Play board' : <time dateTime={date}>{when(new Date(date))}</time>}</small>
      </a>
      {showsFigures && row.figures.length > 0 && <Figures figures={row.figures} />}
    </li>
  );
}

const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const DAY = new Intl.DateTimeFormat(undefined, { day: 'numeric', month: 'short' });
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

/** As much as tells it from today. */
function when(date: Date): string {
  const today = new Date();
  if (Number.isNaN(date.getTime())) return '';
  if (date.toDateString() === today.toDateString()) return TIME.format(date);
  return (date.getFullYear() === today.getFullYear() ? DAY : DATE).format(date);
}
