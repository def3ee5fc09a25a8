// One session's turns: a round, rated puzzles or a Storm. The trainer decides what comes next.

import { useEffect, useRef, useState } from 'preact/hooks';
import { loadLibraryHere } from '../library/here';
import { trainer } from '../library/training';
import { keep, recall } from '../storage/tab';
import type { FirstTry, Headway, Plan, Turn } from '../wasm/mines_web_library';
import { isComingBack, type Progress, untouched } from './kept';

export interface Shown {
  turn: Turn;
  progress: Progress;
  /** As it stands after the answer. */
  place?: Headway;
}

interface State extends Shown {
  /** Tells one turn from the next. */
  count: number;
  /** It was begun before this page was opened. */
  isResumed: boolean;
  /** The turn after this one, if the trainer has given it already. */
  following?: Turn;
}

export interface Turns {
  state: State | Error | undefined;
  save: () => void;
  answer: (first: FirstTry, timeMs: number) => Promise<string | undefined>;
  next: () => void;
  end: () => void;
  again: () => void;
}

const fresh = (turn: Turn, count: number): State => ({
  turn,
  progress: untouched(),
  count,
  isResumed: false,
});

function isTheSamePuzzle(one: Turn, other: Turn): boolean {
  if (one.kind !== 'puzzle' || other.kind !== 'puzzle') return false;
  return String(one.puzzle.rows) === String(other.puzzle.rows);
}

async function open(plan: Plan, left: AbortSignal): Promise<State> {
  const isBack = isComingBack();
  const kept = recall<Shown & { plan: Plan }>(plan.kind);
  const isThisPlan = JSON.stringify(kept?.plan) === JSON.stringify(plan);
  // Misses belong to the session that ended last, so a link always begins them anew.
  const goesOn = isThisPlan && (isBack || plan.kind !== 'misses');
  const [turn] = await Promise.all([
    goesOn ? trainer.resume(plan.kind) : undefined,
    loadLibraryHere(),
  ]);
  // A round that was left at its last puzzle still has its end to show.
  const showsItsEnd = isBack || (plan.kind === 'round' && kept?.turn.kind !== 'end');
  if (!kept || !turn || (turn.kind === 'end' && !showsItsEnd))
    return fresh(await trainer.start(plan, left), 0);
  const resumed = { ...fresh(turn, 0), isResumed: true };
  if (kept.progress.remark === undefined) {
    return isTheSamePuzzle(kept.turn, turn) ? { ...resumed, progress: kept.progress } : resumed;
  }
  // An answered puzzle stays, as its solution may not have been seen yet.
  return isBack && plan.kind !== 'storm' ? { ...resumed, ...kept, following: turn } : resumed;
}

/** How far this tab's round has come, if one is under way. */
export function roundUnderWay(): string | undefined {
  const turn = recall<Shown>('round')?.turn;
  return turn && turn.kind !== 'end' ? turn.place.label : undefined;
}

export function useTurns(plan: Plan): Turns {
  const [state, setState] = useState<State | Error>();
  const now = useRef<State | undefined>(undefined);
  const isWaiting = useRef(false);
  const [leaving] = useState(() => new AbortController());

  function save(): void {
    if (!now.current) return;
    const { turn, progress, place } = now.current;
    keep(plan.kind, { plan, turn, progress, place });
  }

  function show(next: State): void {
    now.current = next;
    save();
    setState(next);
  }

  /** A second press of a button must not pass a puzzle over. */
  function turnTo(ask: (state: State) => Promise<Turn> | Turn): void {
    const before = now.current;
    if (!before || isWaiting.current) return;
    isWaiting.current = true;
    Promise.resolve(ask(before))
      .then((turn) => show(fresh(turn, before.count + 1)), setState)
      .finally(() => (isWaiting.current = false));
  }

  async function answer(first: FirstTry, timeMs: number): Promise<string | undefined> {
    const asked = now.current;
    const marked = await trainer.answer(plan.kind, { ...first, time_ms: timeMs }).catch(setState);
    if (marked && asked && asked === now.current) show({ ...asked, place: marked.place });
    return marked?.text;
  }

  useEffect(() => {
    void open(plan, leaving.signal).then(show, setState);
    return () => leaving.abort();
  }, []);
  return {
    state,
    save,
    answer,
    next: () => turnTo(({ following }) => following ?? trainer.next(plan.kind)),
    end: () => turnTo(async () => ({ kind: 'end', end: await trainer.end(plan.kind) })),
    again: () => turnTo(() => trainer.start(plan, leaving.signal)),
  };
}
