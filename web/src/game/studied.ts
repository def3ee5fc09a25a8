import { act, game } from '.';

let queue = Promise.resolve();

/** If these tiles show the game in hand, this resolves only once that is stored as helped. */
export function noteStudied(width: number, height: number, tiles: Uint8Array): Promise<void> {
  // In turn, since a second call would find the mark while the first is still storing it.
  queue = queue.then(async () => {
    // Another tab's write takes the mark away again.
    while (game.noteStudied(width, height, tiles)) await act(() => {});
  });
  return queue;
}
