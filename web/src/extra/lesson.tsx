import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { usesFingers } from '../board/layout';
import { GameBoard } from '../game/board';
import { Actions, type Run, useButtonKeys } from '../game/buttons';
import { MineCounter } from '../game/counter';
import { Words } from '../game/words';
import { loadLibraryHere } from '../library/here';
import { Fault } from '../shell/fault';
import { goUp } from '../shell/router';
import { BackButton, BoardScreen } from '../ui/page';
import { Command, Touch } from '../wasm/mines_web_game';
import { ExtraLesson } from '../wasm/mines_web_library';

/** Every board fits a stage of this size, so no button moves from one to the next. */
const STAGE = { width: 7, height: 5 };

/** `name` is that of one of the two lessons. */
export function Extra({ name }: { name: string }): VNode | null {
  const [lesson, setLesson] = useState<ExtraLesson | Error>();
  useEffect(() => {
    const isAMouse = !usesFingers();
    loadLibraryHere().then(() => setLesson(ExtraLesson.open(name, isAMouse)), setLesson);
  }, [name]);
  if (lesson instanceof Error) return <Fault error={lesson} />;
  return lesson ? <Boards lesson={lesson} /> : null;
}

function Boards({ lesson }: { lesson: ExtraLesson }): VNode {
  const [{ screen, name, place, clicks, mines_left: left }, show] = useState(() => lesson.screen());
  const run: Run = (command) => {
    if (command === Command.NextLesson) return goUp('#/train');
    lesson.command(command as number);
    show(lesson.screen());
  };
  function onCell(touch: Touch, x: number, y: number): void {
    lesson.touch(x, y, touch === Touch.Flag);
    show(lesson.screen());
  }
  useButtonKeys({ screen, run });
  const tools = (
    <>
      <BackButton parent="#/train" />
      <span>
        {name} <small>· {place}</small>
      </span>
      <span class="spacer" />
      {clicks ? <span class="counter">{clicks}</span> : <MineCounter screen={screen} left={left} />}
    </>
  );
  return (
    <BoardScreen
      title={name}
      size={STAGE}
      tools={tools}
      board={<GameBoard picture={screen.picture} onCell={onCell} />}
      actions={<Actions screen={screen} run={run} />}
    >
      <Words screen={screen} />
    </BoardScreen>
  );
}
