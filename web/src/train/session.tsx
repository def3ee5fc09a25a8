// A session on screen: its lessons, its puzzles and its end.

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { trainer } from '../library/training';
import { Fault } from '../shell/fault';
import { goUp } from '../shell/router';
import type { MenuItem } from '../ui/menu';
import { Page } from '../ui/page';
import type { Headway, Plan } from '../wasm/mines_web_library';
import { Dropped } from './deck';
import { End } from './end';
import { Lesson } from './lesson';
import { Puzzle } from './puzzle';
import { Countdown, type Stopwatch, TimeSpent } from './stopwatch';
import { Paused, usePause } from './storm';
import { useTurns } from './turns';

interface Manner {
  name: string;
  parent: string;
  /** The labels that stop it early, and that begin another. */
  stop?: string;
  again?: string;
  /** What to say of a link that leads to no puzzle. */
  missing?: string;
}

const MANNERS: Record<Plan['kind'], Manner> = {
  round: { name: 'Round', parent: '#/train', stop: 'End the round', again: 'Another round' },
  rated: { name: 'Rated puzzles', parent: '#/train/rated' },
  storm: { name: 'Storm', parent: '#/train/storm', stop: 'End the Storm', again: 'Storm again' },
  technique: { name: 'Practice', parent: '#/train/skills', stop: 'End the round', again: 'Again' },
  timed: { name: 'Timed drill', parent: '#/train/skills', stop: 'End the drill', again: 'Again' },
  card: { name: 'Your mistake', parent: '#/train/deck', missing: 'That card is not in your deck.' },
  misses: {
    name: 'Misses',
    parent: '#/train',
    missing: 'After a Storm or a timed drill, the puzzles that you missed are here.',
  },
};

export function Session({ plan }: { plan: Plan }): VNode | null {
  const { state, save, answer, next, end, again } = useTurns(plan);
  const [dropped, setDropped] = useState<{ card: string; count: number }>();
  const [isAStorm, isOneCard] = [plan.kind === 'storm', plan.kind === 'card'];
  const [isPaused, goOn] = usePause(isAStorm, state instanceof Error ? false : state?.isResumed);
  if (!state) return null;
  if (state instanceof Error) return <Fault error={state} />;
  const { turn, progress, count } = state;
  const { name, stop, ...manner } = MANNERS[plan.kind];
  // The coach and the skills both lead to a drill, and Back returns to whichever did.
  const parent = (plan.kind === 'timed' && history.state?.from) || manner.parent;
  const undo = dropped?.count === count && (
    <Dropped card={dropped.card} onGone={() => setDropped(undefined)} />
  );
  if (turn.kind === 'end' && manner.missing && count === 0 && !state.isResumed) {
    return (
      <Page title={name} parent={parent}>
        <p>{manner.missing}</p>
      </Page>
    );
  }
  if (turn.kind === 'end') {
    const another = (): void => {
      goOn();
      again();
    };
    return (
      <End end={turn.end} parent={parent} againLabel={manner.again} onAgain={another}>
        {undo}
      </End>
    );
  }
  const place = state.place ?? turn.place;
  if (turn.kind === 'lesson') {
    return <Lesson key={count} name={turn.lesson} onDone={next} />;
  }
  const leftMs = (spentMs: number): number =>
    state.place?.left_ms ?? (turn.place.left_ms ?? 0) - spentMs;
  if (isPaused && progress.remark === undefined) {
    const left = (): number => leftMs(progress.spentMs);
    return <Paused label={place.label} leftMs={left} onGoOn={goOn} onEnd={end} />;
  }

  const clocks: Partial<Record<Plan['kind'], (watch: Stopwatch) => VNode>> = {
    storm: (watch) => <Countdown leftMs={() => leftMs(watch.read())} onZero={end} />,
    timed: (watch) => <TimeSpent watch={watch} />,
  };
  async function drop(card: string): Promise<void> {
    await trainer.drop(card);
    setDropped({ card, count: count + 1 });
    next();
  }
  const { card } = turn;
  const menu: (MenuItem | false)[] = [
    card !== undefined && { label: 'Drop this card', icon: 'close', onSelect: () => drop(card) },
    stop !== undefined && { label: stop, icon: 'last', onSelect: end },
  ];
  return (
    <Puzzle
      key={count}
      name={name}
      parent={parent}
      rows={turn.puzzle.rows}
      mines={turn.puzzle.mines}
      title={turn.title}
      text={turn.text}
      isAStorm={isAStorm}
      hurries={plan.kind === 'timed'}
      standing={isOneCard ? undefined : <Standing place={place} />}
      clock={clocks[plan.kind]}
      menu={menu}
      progress={progress}
      onProgress={save}
      onFirstTry={answer}
      nextLabel={isOneCard ? 'Done' : place.done === place.total ? 'Finish' : 'Next puzzle'}
      onNext={isOneCard ? () => goUp(parent) : next}
    >
      {undo}
    </Puzzle>
  );
}

function Standing({ place: { label, done, total } }: { place: Headway }): VNode {
  return (
    <span class="standing">
      {label}
      {total !== undefined && total > 1 && (
        <span class="gauge">
          <i style={{ width: `${(100 * done) / total}%` }} />
        </span>
      )}
    </span>
  );
}
