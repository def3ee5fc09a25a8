import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { act, game, useGame } from '../game';
import { GameBoard } from '../game/board';
import { Actions, type Run as RunCommand, useButtonKeys } from '../game/buttons';
import { MineCounter } from '../game/counter';
import { Words } from '../game/words';
import { go, replace } from '../shell/router';
import { StorageNotice } from '../storage';
import { BackButton, BoardScreen, Page } from '../ui/page';
import { Command } from '../wasm/mines_web_game';
import { Run } from './run';

/** Every puzzle fits a stage of this size, so no button moves from one to the next. */
const STAGE = { width: 7, height: 6 };

/** In a round, which has puzzles of its own, a lesson is only its first boards. */
interface InARound {
  onDone?: () => void;
}

export function Lesson({ name, onDone }: { name: string } & InARound): VNode {
  const [exists] = useState(() => game.openLesson(name, performance.now()));
  return exists ? <Puzzles onDone={onDone} /> : <NoSuchLesson name={name} />;
}

export function isATechnique(name: string): boolean {
  return game.course().lessons.some((lesson) => lesson.name === name);
}

export function NoSuchLesson({ name }: { name: string }): VNode {
  return (
    <Page title="No such lesson" parent="#/train">
      <p>
        The link names “{name}”, which is not one of the <a href="#/train">lessons</a>.
      </p>
    </Page>
  );
}

function Puzzles({ onDone }: InARound): VNode | null {
  const { screen, name, run: solved, goal, next } = useGame(() => game.lessonScreen(!!onDone));
  const isDone = onDone !== undefined && solved !== undefined;
  useLayoutEffect(() => void (isDone && onDone?.()), [isDone]);
  const run: RunCommand = (command, timeStamp) => {
    const isThrough = command === Command.NextLesson || command === Command.RealBoard;
    if (isThrough && game.isNewcomer()) void act(() => game.welcome());
    if (command === Command.NextLesson) return onDone ? onDone() : replace(`#/train/${next}`);
    void act(() => game.lessonCommand(command, timeStamp));
    if (command !== Command.RealBoard) return;
    onDone?.();
    go('#/play');
  };
  useButtonKeys({ screen, run });
  if (isDone) return null;
  const tools = (
    <>
      <BackButton parent="#/train" />
      {onDone ? `Lesson: ${name}` : name}
      <span class="spacer" />
      {screen.counted !== undefined && <MineCounter screen={screen} />}
      {solved !== undefined && <Run run={solved} goal={goal} />}
    </>
  );
  const board = (
    <GameBoard
      picture={screen.picture}
      onCell={(touch, x, y, timeStamp) => act(() => game.lessonCell(touch, x, y, timeStamp))}
    />
  );
  return (
    <BoardScreen
      title={name}
      size={STAGE}
      tools={tools}
      board={board}
      actions={<Actions screen={screen} run={run} />}
    >
      <StorageNotice />
      <Words screen={screen} />
    </BoardScreen>
  );
}
