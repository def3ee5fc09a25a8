// The games, newest first.

import type { VNode } from 'preact';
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
}

export function GameList({ lists, chosen, empty, rows, onChoose, onMore }: Props): VNode {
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
            <Game key={row.key} row={row} />
          ))}
        </ol>
      )}
      {onMore && <Button onClick={onMore}>Show more</Button>}
    </section>
  );
}

function Game({ row }: { row: GameRow }): VNode {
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
