import { act, game } from '.';

let queue = Promise.resolve(false);

/**
 * If these tiles show the game in hand, this resolves only once that is stored as helped. It says
 * whether the game had no help before.
 */
export function noteStudied(width: number, height: number, tiles: Uint8Array): Promise<boolean> {
  // In turn, since a second call would find the mark while the first is still storing it.
  queue = queue.then(async () => {
    let isNews = false;
    // Another tab's write takes the mark away again.
    while (game.noteStudied(width, height, tiles)) {
      isNews = true;
      await act(() => {});
    }
    return isNews;
  });
  return queue;
}
