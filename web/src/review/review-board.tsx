import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { act, game, useGame } from '../game';
import { GameBoard } from '../game/board';
import { Actions, menuItems, type Run, Tools, useButtonKeys } from '../game/buttons';
import { MineCounter } from '../game/counter';
import { SharedLink } from '../game/share';
import { Words } from '../game/words';
import { go } from '../shell/router';
import { Menu, type MenuItem } from '../ui/menu';
import { Notice } from '../ui/notice';
import { BackButton, BoardScreen } from '../ui/page';
import { Command, type ReviewScreen } from '../wasm/mines_web_game';
import './review.css';

interface Props {
  parent: string;
  /** The game's key in the log. */
  entry?: string;
}

export function ReviewBoard({ parent, entry }: Props): VNode {
  const review = useGame(() => ({ ...game.reviewScreen(), isPlaying: game.reviewIsPlaying() }));
  const { screen, isPlaying } = review;
  const [shared, setShared] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const run: Run = (command, timeStamp) => {
    if (command === Command.Share) return setShared(game.shareReview());
    void act(() => game.reviewCommand(command, timeStamp));
    if (command === Command.PlayOn) go('#/play');
  };
  useButtonKeys({ screen, run });
  useEffect(() => {
    if (!isPlaying) return undefined;
    let frame = requestAnimationFrame(function tick(now: number): void {
      if (game.reviewTick(now)) void act(() => {});
      frame = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(frame);
  }, [isPlaying]);

  const icons = isPlaying ? { [Command.PlayOrPause]: { icon: 'pause' as const } } : undefined;
  const key = entry ?? game.lastKey();
  const items = [
    ...menuItems({ screen, run }, { [Command.Speed]: `${review.speed}×` }),
    ...(key === undefined ? [] : saveItems(key, setProblem)),
  ];
  const tools = (
    <>
      <BackButton parent={parent} />
      Review
      <span class="spacer" />
      {screen.counted !== undefined && <MineCounter screen={screen} />}
      <Tools screen={screen} run={run} icons={icons} />
      {items.length > 0 && <Menu items={items} />}
    </>
  );
  const board = (
    <GameBoard picture={screen.picture} onCell={(_, x, y) => act(() => game.reviewCell(x, y))} />
  );
  return (
    <BoardScreen
      title="Review"
      size={screen.picture}
      tools={tools}
      board={board}
      actions={<Actions screen={screen} run={run} />}
    >
      <ScrubBar review={review} />
      {shared && <SharedLink query={shared} onDismiss={() => setShared(undefined)} />}
      {problem && (
        <Notice kind="problem" onDismiss={() => setProblem(undefined)}>
          {problem}
        </Notice>
      )}
      <Words screen={screen} />
      <Findings review={review} />
    </BoardScreen>
  );
}

function saveItems(key: string, onProblem: (text: string) => void): MenuItem[] {
  return (['rawvf', 'evf'] as const).map((format) => ({
    label: `Save as ${format.toUpperCase()}`,
    icon: 'download',
    onSelect: () =>
      import('../library/save')
        .then(({ saveAs }) => saveAs(key, format))
        .catch((error: Error) => onProblem(error.message)),
  }));
}

function ScrubBar({ review }: { review: ReviewScreen }): VNode {
  const { step, steps, place, clock, findings } = review;
  return (
    <div class="scrub">
      <div class="track">
        {findings.map(({ step, is_a_mistake: isAMistake }) => (
          <i
            key={step}
            class={isAMistake ? 'mistake' : undefined}
            style={{ '--at': (step + 1) / steps }}
          />
        ))}
        <input
          type="range"
          aria-label="Move"
          aria-valuetext={place}
          min={0}
          max={steps}
          value={step}
          onInput={({ currentTarget }) => act(() => game.reviewSeek(currentTarget.valueAsNumber))}
        />
      </div>
      <small aria-hidden="true">{clock}</small>
    </div>
  );
}

function Findings({ review }: { review: ReviewScreen }): VNode | null {
  if (review.findings.length === 0) return null;
  return (
    <ol class="rows findings" aria-label="Findings">
      {review.findings.map(({ step, time, name, is_a_mistake: isAMistake }) => (
        <li key={step}>
          <button
            type="button"
            aria-current={review.is_at_a_finding && step === review.step ? 'step' : undefined}
            onClick={() => act(() => game.reviewVisit(step))}
          >
            <i class={isAMistake ? 'mistake' : undefined} />
            {name}
            <small class="end">{time}</small>
          </button>
        </li>
      ))}
    </ol>
  );
}
