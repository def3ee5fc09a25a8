import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { MountedBoard } from '../board/board';
import { act, game, useGame } from '../game';
import { GameBoard } from '../game/board';
import { Actions, menuItems, type Run, Tools, useButtonKeys } from '../game/buttons';
import { MineCounter } from '../game/counter';
import { Figures } from '../game/figures';
import { type Proof, turned } from '../game/proof';
import { SharedLink } from '../game/share';
import { Words } from '../game/words';
import { useKeys } from '../shell/keys';
import { go } from '../shell/router';
import { Button } from '../ui/button';
import { Menu, type MenuItem } from '../ui/menu';
import { Notice } from '../ui/notice';
import { BackButton, BoardScreen } from '../ui/page';
import { Command, type Screen } from '../wasm/mines_web_game';
import type { FilmPause } from '../wasm/mines_web_library';
import { Findings, Hesitations, SpeedFigures } from './lists';
import { usePointer } from './pointer';
import { prove, withWhy } from './proof';
import { useReplay } from './replay';
import { ScrubBar } from './scrub-bar';
import './review.css';

interface Props {
  parent: string;
  /** The game's key in the log. */
  entry?: string;
  /** Opens just before this click of the replay. */
  click?: number;
}

/** A moment that is pointed out, until the review moves on. */
interface Spot {
  step: number;
  ring?: number;
  pause?: FilmPause;
  proof?: Proof;
  waste?: [title: string, text: string];
}

export function ReviewBoard({ parent, entry, click }: Props): VNode {
  const review = useGame(() => game.reviewScreen());
  const [key] = useState(() => entry ?? game.lastKey());
  const replay = useReplay(key, review.step, review.steps);
  const { film, facts, frame, isPlaying } = replay;
  const [spot, setSpot] = useState<Spot>();
  /** The counters show only while the player goes through the moves, since room is short. */
  const [isWatching, setWatching] = useState(false);
  const [shared, setShared] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const [showsCounters] = useState(() => game.showsCounters());
  const handle = useRef<MountedBoard | null>(null);
  const isStudying =
    review.is_at_a_finding ||
    spot?.proof !== undefined ||
    review.screen.picture.close_up.length > 0;
  const screen = useMemo(
    () => shown(review.screen, spot, isPlaying),
    [review.screen, spot, isPlaying],
  );
  usePointer(handle, isStudying ? undefined : frame?.pointer);

  function move(change: () => void, to?: Spot | 'watch'): void {
    replay.stop();
    setWatching(to === 'watch');
    setSpot(to === 'watch' ? undefined : to);
    void act(change);
  }
  const point = (to: Spot): void => move(() => game.reviewSeek(to.step), to);
  const visit = (pause: FilmPause): void => point({ ...pause, pause });

  useLayoutEffect(() => {
    if (click === undefined) return;
    const [pause, cue] = [facts?.hesitations.find((it) => it.click === click), film?.cue(click)];
    if (pause) visit(pause);
    else if (cue) point(cue);
  }, [film, click]);

  const atFinding = review.is_at_a_finding && review.step;
  useLayoutEffect(() => {
    if (spot?.pause || spot?.waste || atFinding !== false)
      bringIntoView('.heading + p', '.heading');
    else if (isWatching) bringIntoView('.scrub');
    showChosenRow();
  }, [spot, atFinding, isWatching]);

  const run: Run = (command, timeStamp) => {
    if (spot?.proof) return setSpot({ ...spot, proof: turned(spot.proof, command) });
    if (command === Command.Why && isProvable(spot)) {
      return void prove(spot.ring).then(
        (proof) => setSpot((now) => (now === spot ? { ...spot, proof } : now)),
        (error: Error) => setProblem(error.message),
      );
    }
    if (command === Command.Share) return setShared(game.shareReview());
    if (command === Command.Analyse) return leaveForAnalyse(review.step);
    if (command === Command.Odds) return void act(() => game.reviewCommand(command, timeStamp));
    if (command === Command.PlayOrPause) {
      setSpot(undefined);
      setWatching(true);
      return replay.playOrPause();
    }
    const isAStep = command === Command.StepOn || command === Command.StepBack;
    move(() => game.reviewCommand(command, timeStamp), isAStep ? 'watch' : undefined);
    if (command === Command.PlayOn) go('#/play');
  };
  const pauses = isStudying ? [] : (facts?.hesitations ?? []);
  const next = pauses.find(({ step }) => step > review.step || (step === review.step && !spot));
  useButtonKeys({ screen, run });
  useKeys({ s: next !== undefined && (() => visit(next)) });

  const icons = isPlaying ? { [Command.PlayOrPause]: { icon: 'pause' as const } } : undefined;
  const items = [...menuItems({ screen, run }), ...(key ? saveItems(key, setProblem) : [])];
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
    <GameBoard
      picture={screen.picture}
      handle={handle}
      onCell={(_, x, y) => act(() => game.reviewCell(x, y))}
    />
  );
  const actions = (
    <>
      {pauses.length > 0 && (
        <Button disabled={!next} onClick={() => next && visit(next)}>
          Next hesitation
        </Button>
      )}
      <Actions screen={screen} run={run} />
    </>
  );
  return (
    <BoardScreen title="Review" size={screen.picture} tools={tools} board={board} actions={actions}>
      <ScrubBar
        review={review}
        replay={replay}
        onSeek={(to) => move(() => game.reviewSeek(to), 'watch')}
      />
      {shared && <SharedLink query={shared} onDismiss={() => setShared(undefined)} />}
      {replay.problem && <Notice kind="problem">{replay.problem}</Notice>}
      {problem && (
        <Notice kind="problem" onDismiss={() => setProblem(undefined)}>
          {problem}
        </Notice>
      )}
      {frame?.counters[0] && isWatching && screen.mood !== 'bad' && (
        <Figures figures={frame.counters} />
      )}
      <Words screen={screen} />
      <div class="found">
        <Findings review={review} onVisit={(step) => move(() => game.reviewVisit(step))} />
        {facts && <Hesitations facts={facts} current={spot?.pause} onVisit={visit} />}
        {facts?.figures[0] && <SpeedFigures figures={facts.figures} isOpen={showsCounters} />}
      </div>
    </BoardScreen>
  );
}

function isProvable(spot: Spot | undefined): spot is Spot & { ring: number } {
  return spot?.ring !== undefined && spot.pause?.is_provable === true;
}

/** Rust's screen, with what only the replay knows. */
function shown(screen: Screen, spot: Spot | undefined, isPlaying: boolean): Screen {
  const step = spot?.proof?.screens[spot.proof.place];
  if (step) return step;
  const buttons = screen.buttons.map((button) =>
    button.command === Command.PlayOrPause && isPlaying ? { ...button, label: 'Pause' } : button,
  );
  const [title, meaning] = spot?.waste ?? [];
  const told = title && meaning ? { title, text: meaning, spoken: `${title}. ${meaning}` } : {};
  if (spot?.ring === undefined) return { ...screen, buttons, ...told };
  const picture = { ...screen.picture, rings: [spot.ring], reveal: [spot.ring] };
  if (!spot.pause) return { ...screen, buttons, picture, ...told };
  const { text, lesson, technique } = spot.pause;
  return {
    ...screen,
    buttons: isProvable(spot) ? withWhy(buttons) : buttons,
    picture,
    title: 'Hesitation',
    text,
    spoken: text,
    lesson,
    technique,
  };
}

/** The notes may have been scrolled to a list, or be too short for all. The last one named wins. */
function bringIntoView(...parts: string[]): void {
  for (const part of parts) {
    document.querySelector(`.words > ${part}`)?.scrollIntoView({ block: 'nearest' });
  }
}

/** Only where the lists scroll by themselves, so that the words above them stay in view. */
function showChosenRow(): void {
  const lists = document.querySelector('.found');
  const row = lists?.querySelector('[aria-current]')?.getBoundingClientRect();
  if (!lists || !row) return;
  const { top, bottom } = lists.getBoundingClientRect();
  if (row.top < top || row.bottom > bottom - row.height)
    lists.scrollTop += (row.top + row.bottom - top - bottom) / 2;
}

/** Back from Analyse then returns to this moment. */
function leaveForAnalyse(step: number): void {
  const link = game.analyseReview();
  if (link === undefined) return;
  history.replaceState(history.state, '', `${location.hash.split('?')[0]}?step=${step}`);
  go(link);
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
