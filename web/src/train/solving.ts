// Carries a puzzle's input to Rust. The first try is stored before anything of it shows.

import { useLayoutEffect, useState } from 'preact/hooks';
import { usesFingers } from '../board/layout';
import { game } from '../game';
import { playTones } from '../shell/sound';
import { Command, Touch } from '../wasm/mines_web_game';
import { type FirstTry, PuzzleBoard, type PuzzleScreen } from '../wasm/mines_web_library';
import type { Input, Progress } from './kept';
import { Stopwatch } from './stopwatch';

/** Nobody solves or gives up a puzzle this fast, so such a touch was meant for the screen before it. */
const STRAY_MS = 400;

export interface Setting {
  rows: string[];
  mines: number;
  title: string;
  text: string;
  isAStorm: boolean;
  /** It is changed in place, and `onProgress` is told. */
  progress: Progress;
  onProgress: () => void;
  /** Stores it, and gives what there is to say of it. Nothing, if that has failed. */
  onFirstTry: (first: FirstTry, timeMs: number) => Promise<string | undefined>;
}

export interface Solving {
  view: PuzzleScreen;
  watch: Stopwatch;
  take: (input: Input, timeStamp: number) => void;
}

function give(board: PuzzleBoard, input: Input): void {
  if ('command' in input) board.command(input.command);
  else if (input.touch === Touch.Tap) board.tap(input.x, input.y);
  else if (input.touch === Touch.Flag) board.flag(input.x, input.y);
  else board.chord(input.x, input.y);
}

function open({ rows, mines, title, text, isAStorm, progress }: Setting): PuzzleBoard {
  const board = new PuzzleBoard(rows.join('/'), mines);
  board.introduce(title, text, isAStorm, !usesFingers());
  for (const input of progress.inputs) give(board, input);
  board.remark(progress.remark ?? '');
  return board;
}

/** For one puzzle. Another needs a new component. */
export function useSolving(setting: Setting): Solving {
  const { progress, onProgress, onFirstTry } = setting;
  const [own] = useState(() => ({
    board: open(setting),
    watch: new Stopwatch(progress.spentMs),
    shownAt: performance.now(),
    isStoring: false,
    isGone: false,
  }));
  const { board, watch } = own;
  const [view, setView] = useState(() => board.screen());

  useLayoutEffect(() => {
    const life = new AbortController();
    const stop = (): void => {
      watch.stop();
      progress.spentMs = watch.read();
      onProgress();
    };
    const follow = (): void => (document.hidden || board.firstTry() ? stop() : watch.start());
    follow();
    document.addEventListener('visibilitychange', follow, { signal: life.signal });
    addEventListener('pagehide', stop, { signal: life.signal });
    return () => {
      life.abort();
      stop();
      own.isGone = true;
      board.free();
    };
  }, []);

  async function take(input: Input, timeStamp: number): Promise<void> {
    const counts = 'touch' in input || [Command.Hint, Command.Skip].includes(input.command);
    const isStray = counts && timeStamp - own.shownAt < STRAY_MS;
    if (isStray || own.isStoring || own.isGone) return;
    give(board, input);
    const first = progress.remark === undefined ? board.firstTry() : undefined;
    if (first) {
      watch.stop(timeStamp);
      own.isStoring = true;
      progress.remark = await onFirstTry(first, watch.read());
      if (progress.remark === undefined) return;
      own.isStoring = false;
    }
    progress.inputs.push(input);
    onProgress();
    if (own.isGone) return;
    board.remark(progress.remark ?? '');
    const next = board.screen();
    if (game.hasSound()) playTones(next.notes.map(([hz, ms]) => ({ hz, ms })));
    setView(next);
  }

  return { view, watch, take: (input, timeStamp) => void take(input, timeStamp) };
}
