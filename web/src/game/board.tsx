import type { VNode } from 'preact';
import { Board, type MountedBoard, type Move } from '../board/board';
import { lookOf, type Owner, tileKey } from '../board/state';
import { cellName, type Picture, Touch } from '../wasm/mines_web_game';

const TOUCHES = { tap: Touch.Tap, flag: Touch.Flag, chord: Touch.Chord };

const places = new Map<number, string>();
const states = new Map<number, string>();

interface Props {
  picture: Picture;
  onCell: (touch: Touch, x: number, y: number, timeStamp: number) => void;
  onPoint?: Owner['onPoint'];
  handle?: { current: MountedBoard | null };
}

export function nameOfCell(picture: Picture, index: number): string {
  const { face, value, role, group } = lookOf(picture, index);
  const [x, y] = [index % picture.width, Math.floor(index / picture.width)];
  const name = (): string => cellName(x, y, face, value, role, group);
  const place = remembered(places, (x << 8) | y, name, 0);
  return place + remembered(states, tileKey(picture, index) | (group << 24), name, 1);
}

/** A name's place, or the rest of it. New odds rename hundreds of cells at once. */
function remembered(
  known: Map<number, string>,
  key: number,
  name: () => string,
  part: number,
): string {
  const text = known.get(key) ?? name().split(/(,.*)/)[part] ?? '';
  known.set(key, text);
  return text;
}

/** The board, named and played by the game. */
export function GameBoard({ onCell, ...props }: Props): VNode {
  const nameOf = (index: number): string => nameOfCell(props.picture, index);
  const onMove = ({ kind, x, y, timeStamp }: Move): void => onCell(TOUCHES[kind], x, y, timeStamp);
  return <Board {...props} nameOf={nameOf} onMove={onMove} />;
}
