// What this tab remembers of the puzzle on show, so that a reload or Back finds it as it was.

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

/** Whether a reload or Back has led here, and not a link. From now on it has. */
export function isComingBack(): boolean {
  const wasHere = history.state?.wasHere === true;
  history.replaceState({ ...history.state, wasHere: true }, '');
  return wasHere;
}
