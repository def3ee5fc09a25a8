// The progress and the outcome of an import.

import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { boardLink, type Outcome, setStatus, status, watchers } from '../library/open';
import { announce } from '../ui/announce';
import { Button, IconButton } from '../ui/button';
import { Icon } from '../ui/icon';

/** The rest are behind a button, as a damaged export may have thousands. */
const SHOWN_AT_FIRST = 5;
const SHOWN_AT_MOST = 500;

export function ImportStatus(): VNode | null {
  const [shown, setShown] = useState(status);
  useLayoutEffect(() => {
    watchers.add(setShown);
    return () => void watchers.delete(setShown);
  }, []);
  if (!shown) return null;
  if (shown.stage === 'done') return <Report outcome={shown} />;
  const label = shown.stage === 'reading' ? `Reading ${shown.name}` : 'Adding to your games';
  return (
    <div class="card import-progress">
      <label>
        <span>{label}</span>
        <progress value={shown.share > 0 ? shown.share : undefined} />
      </label>
      {shown.stage === 'reading' && <Button onClick={shown.cancel}>Cancel</Button>}
    </div>
  );
}

function Report({ outcome }: { outcome: Outcome }): VNode {
  const { text, isProblem, lines, boards, offer } = outcome;
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  const hidden = Math.max(lines.length - limit, 0) + Math.max(boards.length - limit, 0);
  useLayoutEffect(() => {
    if (!isProblem) announce(text);
  }, [text, isProblem]);
  return (
    <section class="card import-report" aria-label="Import">
      <Icon name={isProblem ? 'warning' : 'tick'} />
      <div role={isProblem ? 'alert' : undefined}>
        <p>{text}</p>
        <ul>
          {lines.slice(0, limit).map((line) => (
            <li key={line}>{line}</li>
          ))}
          {boards.slice(0, limit).map(({ id, title }) => (
            <li key={title}>
              <a href={boardLink(id)}>{title}</a>
            </li>
          ))}
        </ul>
        {hidden > 0 && (
          <Button onClick={() => setLimit(limit + SHOWN_AT_MOST)}>Show {hidden} more</Button>
        )}
        {offer && <Button onClick={offer.accept}>{offer.label}</Button>}
      </div>
      <IconButton icon="close" label="Dismiss" onClick={() => setStatus(undefined)} />
    </section>
  );
}
