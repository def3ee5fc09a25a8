// Studies the position, with a worker for all that may take long. Only the latest question is answered.

import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { noteStudied } from '../game/studied';
import { Library } from '../library/client';
import { showFault } from '../shell/fault';
import { type SketchView, type Steps, type Study, studyAtOnce } from '../wasm/mines_web_library';

/** An edit waits this long for its odds, so that the board does not blink. */
const BLINK_MS = 100;
/** Work on a position that has since changed is ended once other work has waited this long. */
const PATIENCE_MS = 500;
const OUTDATED = new Error('outdated');

const worker = new Library();
let running: Promise<unknown> | undefined;
let latest = 0;

function noted({ screen: { picture }, tiles }: SketchView): Promise<boolean> | undefined {
  return noteStudied(picture.width, picture.height, tiles);
}

/** Whether it was this position that cost the game in hand its record. Call it before `useStudy`. */
export function useCountedAsHelp(view: SketchView): boolean {
  const [counted, setCounted] = useState<string>();
  // While it renders, since `useStudy` must find the game marked already.
  useMemo(() => {
    void noted(view)?.then((isNews) => isNews && setCounted(view.link));
  }, [view.link]);
  return counted === view.link;
}

/** Gives nothing if a later question has taken its place. */
async function ask<T>(view: SketchView, call: () => Promise<T>): Promise<T | undefined> {
  const turn = ++latest;
  await noted(view);
  if (running) {
    const timer = setTimeout(() => worker.stop(OUTDATED), PATIENCE_MS);
    await running;
    clearTimeout(timer);
  }
  if (turn !== latest) return undefined;
  const answer = call().catch((error: unknown) => void (error === OUTDATED || showFault(error)));
  running = answer;
  const result = await answer;
  running = undefined;
  return turn === latest ? result : undefined;
}

export function askWhy(view: SketchView, asked?: number): Promise<Steps | undefined> {
  return ask(view, () => worker.call('explainPosition', view.link, asked));
}

interface Known {
  study: Study;
  /** Whether it answers the present question. */
  isFresh: boolean;
}

/** The position's study. Until that comes, it is the last one, and then the bare position. */
export function useStudy(view: SketchView, asked?: number): Known {
  const { link, painted } = view;
  const question = `${asked} ${link}`;
  const bare = { screen: view.screen, lacks_the_guess: false };
  const atOnce = useMemo(() => (noted(view) ? undefined : studyAtOnce(link, asked)), [question]);
  const [later, setLater] = useState<Known & { question: string }>();
  const shown = useRef<Study>(bare);
  useLayoutEffect(() => {
    latest++;
    const blink = (): void => setLater({ study: bare, isFresh: false, question });
    const timer = atOnce ? undefined : setTimeout(blink, BLINK_MS);
    async function learn(withTheGuess: boolean): Promise<void> {
      const study = await ask(view, () =>
        worker.call('studyPosition', link, asked, painted, withTheGuess),
      );
      if (!study) return;
      clearTimeout(timer);
      setLater({ study, isFresh: true, question });
      if (study.lacks_the_guess) await learn(true);
    }
    if (!atOnce || atOnce.lacks_the_guess) void learn(atOnce !== undefined);
    return () => clearTimeout(timer);
  }, [question]);
  // A wasm's memory never shrinks, so the worker goes with the page.
  useEffect(
    () => () => {
      latest++;
      worker.stop(OUTDATED);
    },
    [],
  );
  const told = later?.question === question ? later : undefined;
  const study = told?.isFresh ? told.study : atOnce;
  shown.current = study ?? told?.study ?? shown.current;
  return { study: shown.current, isFresh: study !== undefined };
}
