import type { VNode } from 'preact';
import { Board, type MountedBoard, type Move } from '../board/board';
import { lookOf, type Owner } from '../board/state';
import { cellName, type Picture, Touch } from '../wasm/mines_web_game';

const TOUCHES = { tap: Touch.Tap, flag: Touch.Flag, chord: Touch.Chord };

interface Props {
  picture: Picture;
  onCell: (touch: Touch, x: number, y: number, timeStamp: number) => void;
  onPoint?: Owner['onPoint'];
  handle?: { current: MountedBoard | null };
}

export function nameOfCell(picture: Picture, index: number): string {
  const { face, value, role, group } = lookOf(picture, index);
  const [x, y] = [index % picture.width, Math.floor(index / picture.width)];
  return cellName(x, y, face, value, role, group);
}

/** The board, named and played by the game. */
export function GameBoard({ onCell, ...props }: Props): VNode {
  const nameOf = (index: number): string => nameOfCell(props.picture, index);
  const onMove = ({ kind, x, y, timeStamp }: Move): void => onCell(TOUCHES[kind], x, y, timeStamp);
  return <Board {...props} nameOf={nameOf} onMove={onMove} />;
}
