// What this tab remembers of the puzzle on show, so that a reload or Back finds it as it was.
// Results are never here: they are in the log.

import type { Command, Touch } from '../wasm/mines_web_game';

export type Input = { touch: Touch; x: number; y: number } | { command: Command };

export interface Progress {
  /** All that the player has done to the puzzle, in order. */
  inputs: Input[];
  /** For how long it has been on show. */
  spentMs: number;
  /** What the trainer said of the first try, once that is stored. */
  remark?: string;
}

export const untouched = (): Progress => ({ inputs: [], spentMs: 0 });

/** Stands in where the browser refuses storage. */
const memory = new Map<string, string>();

export function keep(name: string, value: unknown): void {
  const text = JSON.stringify(value);
  memory.set(name, text);
  try {
    sessionStorage.setItem(`puzzle ${name}`, text);
  } catch {
    // Only a reload will miss it.
  }
}

export function recall<T>(name: string): T | undefined {
  try {
    return JSON.parse(memory.get(name) ?? sessionStorage.getItem(`puzzle ${name}`) ?? '');
  } catch {
    return undefined;
  }
}

/** Whether a reload or Back has led here, and not a link. From now on it has. */
export function isComingBack(): boolean {
  const wasHere = history.state?.wasHere === true;
  history.replaceState({ ...history.state, wasHere: true }, '');
  return wasHere;
}
