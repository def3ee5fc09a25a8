// The tab's one game. Every change goes through `act`, which stores it, sounds it and shows it.

import { useLayoutEffect, useState } from 'preact/hooks';
import { usesFingers } from '../board/layout';
import { setGameUnderWay } from '../shell/offline';
import { playTones } from '../shell/sound';
import { showTheme } from '../shell/theme';
import { commit, load, now, onChange, tellOtherTabs } from '../storage';
import { Game } from '../wasm/mines_web_game';

/** Nearly all deals end within the first stretch. The later ones leave time for input and frames. */
const FIRST_WORK_MS = 80;
const LATER_WORK_MS = 12;
/** A tab that shows the board stores its clock more often than this. */
const SILENCE_MS = 5000;

export let game: Game;
const watchers = new Set<() => void>();
/** Writes that must end before anything more shows. */
let awaited = 0;
let workTimer: number | undefined;
/** Whether this tab was the last to be opened or to change the stored game. */
let isDriving = false;
let heardAt = 0;
/** Whether the game's board is on screen, where its clock runs. */
let isOnScreen = false;

/** Call it once the wasm has loaded. */
export async function startGame(): Promise<void> {
  const [seed = 0n, keySeed = 0n] = crypto.getRandomValues(new BigUint64Array(2));
  game = new Game(seed, keySeed);
  game.useMouse(!usesFingers());
  await takeUpStored();
  isDriving = true;
  const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (visit?.type === 'navigate') game.dealIfOver();
  tellOtherTabs({ state: false, log: false });
  onChange(({ state, log, pause }) => {
    if (pause && isOnScreen) void act(() => game.hide(performance.now()));
    [isDriving, heardAt] = [false, performance.now()];
    if (state || log) void takeUpStored();
  });
}

async function takeUpStored(): Promise<void> {
  const { state, summary } = await load();
  isDriving = false;
  if (isOnScreen) game.runClock(performance.now());
  const isAhead = game.restore(state, summary, performance.now());
  if (document.hidden) game.hide(performance.now());
  work();
  show();
  if (isAhead) void act(() => game.runClock(performance.now()));
}

/** The clock runs while any window shows the board, so the player's pause must hide them all. */
export function pauseOtherTabs(): void {
  tellOtherTabs({ state: false, log: false, pause: true });
}

export function setOnScreen(isShown: boolean): void {
  isOnScreen = isShown;
}

/** Resolves once the change is stored, or cannot be. */
export async function act(change: (game: Game) => void): Promise<void> {
  change(game);
  work();
  // A slow deal may end after the player has left.
  if (isOnScreen && document.hidden) game.hide(performance.now());
  const { store_first: storeFirst, notes, ...changes } = game.takeChanges(now());
  const present = (): void => {
    playTones(notes.map(([hz, ms]) => ({ hz, ms })));
    show();
  };
  if (!storeFirst) present();
  if (changes.state === undefined) return;
  isDriving = true;
  awaited += Number(storeFirst);
  const outcome = await commit(changes);
  awaited -= Number(storeFirst);
  // Help that another tab's write kept from being stored must not show.
  if (outcome === 'conflict') await takeUpStored();
  else if (storeFirst) present();
}

/** Stores the running clock, unless another tab does. */
export function storeClock(upTo: number): void {
  if (isDriving || performance.now() - heardAt > SILENCE_MS) void act(() => game.runClock(upTo));
}

function work(): void {
  const end = performance.now() + (workTimer === undefined ? FIRST_WORK_MS : LATER_WORK_MS);
  clearTimeout(workTimer);
  workTimer = undefined;
  while (game.playWork(performance.now())) {
    if (performance.now() < end) continue;
    workTimer = window.setTimeout(() => void act(() => {}));
    return;
  }
}

function show(): void {
  if (awaited > 0) return;
  setGameUnderWay(game.isUnderWay());
  showTheme(game.theme());
  for (const watcher of watchers) watcher();
}

/** What `read` gives, kept up to date. It is not read while a result waits to be stored. */
export function useGame<T>(read: (game: Game) => T): T {
  const [value, setValue] = useState(() => read(game));
  useLayoutEffect(() => {
    const update = (): void => setValue(read(game));
    watchers.add(update);
    return () => void watchers.delete(update);
  }, []);
  return value;
}
