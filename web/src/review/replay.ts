// Plays a game in real time. The review has the board, and is told each step as its time comes.

import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { act, game } from '../game';
import { loadLibraryHere } from '../library/here';
import { DownloadError } from '../shell/fault';
import { loadEntry } from '../storage';
import { Film, type FilmFacts, type FilmFrame } from '../wasm/mines_web_library';

/** After a hidden tab or a stall it goes on where it was. */
const LONGEST_FRAME_MS = 500;

export interface Replay {
  /** These three are missing until the film has loaded. */
  film?: Film;
  facts?: FilmFacts;
  frame?: FilmFrame;
  /** Why it did not load. */
  problem?: string;
  isPlaying: boolean;
  speed: number;
  setSpeed: (speed: number) => void;
  playOrPause: () => void;
  /** Call it before anything else moves the review. */
  stop: () => void;
}

export function useReplay(key: string | undefined, step: number, steps: number): Replay {
  const { film, problem } = useFilm(key);
  const facts = useMemo(() => film?.facts(), [film]);
  const [isPlaying, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(1);
  /** Where playing has come to, which may lie between two moves. */
  const [reached, setReached] = useState<{ step: number; time: number }>();
  const time = reached?.step === step ? reached.time : film?.timeOf(step);
  const frame = useMemo(() => film?.frame(step, time ?? 0), [film, step, time]);
  const latest = useRef({ step, time, speed });
  latest.current = { step, time, speed };
  const request = useRef(0);

  useLayoutEffect(() => {
    if (!isPlaying || !film || !facts) return undefined;
    let { step, time = 0 } = latest.current;
    let before: number | undefined;
    request.current = requestAnimationFrame(function tick(now: number): void {
      const passed = Math.min(now - (before ?? now), LONGEST_FRAME_MS);
      before = now;
      time = Math.min(time + passed * latest.current.speed, facts.end_ms);
      if (film.stepAt(time) > step) {
        step = film.stepAt(time);
        void act(() => game.reviewSeek(step));
      }
      setReached({ step, time });
      if (time < facts.end_ms) request.current = requestAnimationFrame(tick);
      else setPlaying(false);
    });
    return () => cancelAnimationFrame(request.current);
  }, [isPlaying, film, facts]);

  /** At once, or one more frame could undo the step that the player asks for. */
  function pause(): void {
    cancelAnimationFrame(request.current);
    setPlaying(false);
  }

  function stop(): void {
    pause();
    setReached(undefined);
  }

  function playOrPause(): void {
    if (isPlaying) {
      pause();
      return;
    }
    // This also leaves a finding.
    void act(() => game.reviewSeek(step === steps ? 0 : step));
    setPlaying(problem === undefined);
  }

  return { film, facts, frame, problem, isPlaying, speed, setSpeed, playOrPause, stop };
}

function useFilm(key: string | undefined): { film?: Film; problem?: string } {
  const [loaded, setLoaded] = useState<{ film?: Film; problem?: string }>({});
  useEffect(() => {
    let isWanted = true;
    let film: Film | undefined;
    async function load(): Promise<void> {
      const [line] = await Promise.all([loadEntry(key ?? ''), loadLibraryHere()]);
      if (!isWanted) return;
      film = Film.of(line ?? '');
      setLoaded(film ? { film } : { problem: 'This game can only be stepped through.' });
    }
    load().catch((error: Error) =>
      setLoaded({
        problem:
          error instanceof DownloadError
            ? 'The replay could not be downloaded. Reload while online to play it.'
            : `The replay cannot be played: ${error.message}`,
      }),
    );
    return () => {
      isWanted = false;
      film?.free();
    };
  }, [key]);
  return loaded;
}
