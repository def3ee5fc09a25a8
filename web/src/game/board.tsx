import type { VNode } from 'preact';
import { Board, type Move } from '../board/board';
import { lookOf } from '../board/state';
import { cellName, type Picture, Touch } from '../wasm/mines_web_game';

const TOUCHES = { tap: Touch.Tap, flag: Touch.Flag, chord: Touch.Chord };

interface Props {
  picture: Picture;
  onCell: (touch: Touch, x: number, y: number, timeStamp: number) => void;
}

export function nameOfCell(picture: Picture, index: number): string {
  const { face, value, role, group } = lookOf(picture, index);
  const [x, y] = [index % picture.width, Math.floor(index / picture.width)];
  return cellName(x, y, face, value, role, group);
}

/** The board, named and played by the game. */
export function GameBoard({ picture, onCell }: Props): VNode {
  const nameOf = (index: number): string => nameOfCell(picture, index);
  const onMove = ({ kind, x, y, timeStamp }: Move): void => onCell(TOUCHES[kind], x, y, timeStamp);
  return <Board picture={picture} nameOf={nameOf} onMove={onMove} />;
}
