import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Fault } from '../shell/fault';
import { StorageNotice } from '../storage';
import { announce } from '../ui/announce';
import { Button, LinkButton } from '../ui/button';
import { Page } from '../ui/page';
import type { DailyResult } from '../wasm/mines_web_library';
import './daily.css';
import { type Day, today, useDay } from './day';

/** Without a date, today's. */
export function DailyPage({ date: named }: { date: string | undefined }): VNode {
  const [date] = useState(named ?? today());
  const day = useDay(date);
  if (day instanceof Error) return <Fault error={day} />;
  return (
    <Page title="Daily board" parent="#/train">
      <StorageNotice />
      {day && <Card {...day} />}
      {date !== today() && <a href="#/train/daily">Today’s board</a>}
    </Page>
  );
}

function Card({ daily, result }: Day): VNode {
  if (!daily) return <p>The link names no date. A date looks like {today()}.</p>;
  if (!daily.query) return <p>The board for {daily.title} is not out yet.</p>;
  const board = `#/play?${daily.query}`;
  return (
    <section class="card daily">
      {result ? (
        <>
          <div>
            <small>{daily.title}</small>
            <h2 class={result.is_won ? 'good' : undefined}>{result.text}</h2>
          </div>
          <Share result={result} />
          <div class="daily-more">
            <LinkButton href={`#/games/review/${result.key}`}>Review</LinkButton>
            <LinkButton href={board}>Play it again</LinkButton>
          </div>
          <small>Only the first go is the day’s result. There is a new board each day.</small>
        </>
      ) : (
        <>
          <h2>{daily.title}</h2>
          <p>
            Everyone gets the same board on this date, and it never needs a guess. Your first go is
            the result. You can pause it, but a dig in another game gives it up.
          </p>
          <LinkButton kind="primary" href={board}>
            Play
          </LinkButton>
        </>
      )}
    </section>
  );
}

/** The text shows too, in case the clipboard is refused. */
function Share({ result }: { result: DailyResult }): VNode {
  const [note, setNote] = useState('It gives nothing of the board away.');
  async function copy(): Promise<void> {
    let said = 'Copied.';
    try {
      await navigator.clipboard.writeText(result.to_share);
    } catch {
      said = 'This browser would not copy it. Select the text, and copy it by hand.';
    }
    setNote(said);
    announce(said);
  }
  return (
    <>
      <pre>{result.to_share}</pre>
      <small>{note}</small>
      <Button kind="primary" icon="share" onClick={copy}>
        Copy result
      </Button>
    </>
  );
}
