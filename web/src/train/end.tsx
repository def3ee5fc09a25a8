import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { act } from '../game';
import { go, goUp } from '../shell/router';
import { StorageNotice } from '../storage';
import { announce } from '../ui/announce';
import { Button, LinkButton } from '../ui/button';
import { Page } from '../ui/page';
import type { RealBoard, SessionEnd } from '../wasm/mines_web_library';

/** A tap that was meant for the last puzzle must not leave the result unread. */
const STRAY_MS = 500;

interface Props {
  end: SessionEnd;
  parent: string;
  /** Without it, no other is offered. */
  againLabel: string | undefined;
  onAgain: () => void;
  children?: ComponentChildren;
}

/** What a session came to, and one thing to do next. */
export function End({ end, parent, againLabel, onAgain, children }: Props): VNode {
  const { title, text, changes, board, misses, score, is_best: isBest } = end;
  useEffect(() => {
    announce([`${title}.`, text, ...changes].join(' '));
    const main = document.querySelector('main');
    const ignore = (event: MouseEvent): void => {
      if (event.detail === 0) return;
      event.preventDefault();
      event.stopPropagation();
    };
    if (score !== undefined) {
      main?.addEventListener('click', ignore, {
        capture: true,
        signal: AbortSignal.timeout(STRAY_MS),
      });
    }
  }, []);
  const hasMisses = misses.length > 0;
  const isAgainMain = !board && !hasMisses && againLabel !== undefined;
  return (
    <Page title={title} parent={parent}>
      <StorageNotice />
      {children}
      <section class="card snug">
        {score !== undefined && <b class={isBest ? 'score good' : 'score'}>{score}</b>}
        <p>{text}</p>
        {changes.length > 0 && (
          <ul class="changes">
            {changes.map((change) => (
              <li key={change}>{change}</li>
            ))}
          </ul>
        )}
      </section>
      {board && (
        <section class="card snug">
          <p>{board.text}</p>
          <Button kind="primary" onClick={() => play(board)}>
            {board.label}
          </Button>
        </section>
      )}
      <div class="actions">
        {hasMisses && (
          <LinkButton kind="primary" href="#/train/misses">
            Go through the misses
          </LinkButton>
        )}
        {againLabel ? (
          <Button kind={isAgainMain ? 'primary' : 'plain'} onClick={onAgain}>
            {againLabel}
          </Button>
        ) : (
          <Button kind={board ? 'plain' : 'primary'} onClick={() => goUp(parent)}>
            Done
          </Button>
        )}
      </div>
    </Page>
  );
}

function play({ size, number, grade }: RealBoard): void {
  void act((game) => {
    game.welcome();
    if (number === undefined) game.openGraded(size, grade);
  });
  go(number === undefined ? '#/play' : `#/play?size=${size}&number=${number}`);
}
