import { act, game } from '.';

let storing: Promise<unknown> | undefined;

/**
 * Gives nothing if help with these tiles may show at once. If they show the game in hand, it resolves
 * only once that is stored as helped, and says whether the game had no help before.
 */
export function noteStudied(
  width: number,
  height: number,
  tiles: Uint8Array,
): Promise<boolean> | undefined {
  // Another tab's write takes the mark away, so it is looked for again after each of our own.
  const again = async (): Promise<boolean> => (await noteStudied(width, height, tiles)) ?? false;
  if (storing) return storing.then(again);
  if (!game.noteStudied(width, height, tiles)) return undefined;
  storing = act(() => {}).finally(() => (storing = undefined));
  return storing.then(again).then(() => true);
}
