// The proof of the cell that a hesitation came to. A hint would prove the board's easiest instead.

import { game } from '../game';
import type { Proof } from '../game/proof';
import { library } from '../library/client';
import { type Choice, Command } from '../wasm/mines_web_game';

/** Of the cell with this index, in the position that the review shows. */
export async function prove(cell: number): Promise<Proof | undefined> {
  const link = game.analyseReview();
  if (link === undefined) return undefined;
  const { screens } = await library.call('explainPosition', link, cell);
  return screens.length > 0 ? { screens, place: 0 } : undefined;
}

/** With `Why` as the main action, in place of one that moves to the menu. */
export function withWhy(buttons: Choice[]): Choice[] {
  const others = buttons
    .filter(({ command }) => command !== Command.Why)
    .map((button): Choice => (button.place === 'main' ? { ...button, place: 'menu' } : button));
  return [...others, { command: Command.Why, label: 'Why', place: 'main', enabled: true }];
}
