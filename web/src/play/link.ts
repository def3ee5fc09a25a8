// The links that open a board. They stay in the address, so that a reload goes on with the game.

import type { Game } from '../wasm/mines_web_game';

/** Opens the board that the address names, if any. Gives what is wrong with the link. */
export function openLink(game: Game, query: URLSearchParams): string | undefined {
  const [board, size, number] = ['board', 'size', 'number'].map((name) => query.get(name));
  const comingBack = history.state?.opened === true;
  history.replaceState({ ...history.state, opened: true }, '');
  if (typeof board === 'string') return game.openBoard(board, comingBack);
  if (typeof number === 'string') return game.openNumber(size ?? '', number, comingBack);
  return typeof size === 'string' && !comingBack ? game.openSize(size) : undefined;
}
