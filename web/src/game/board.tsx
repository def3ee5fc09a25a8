import type { VNode } from 'preact';
import { Board, type Move } from '../board/board';
import { lookOf } from '../board/state';
import { cellName, type Picture, Touch } from '../wasm/mines_web_game';

const TOUCHES = { tap: Touch.Tap, flag: Touch.Flag, chord: Touch.Chord };

interface Props {
  picture: Picture;
  onCell: (touch: Touch, x: number, y: number, timeStamp: number) => void;
}

/** The board, named and played by the game. */
export function GameBoard({ picture, onCell }: Props): VNode {
  function nameOf(index: number): string {
    const { face, value, role } = lookOf(picture, index);
    return cellName(index % picture.width, Math.floor(index / picture.width), face, value, role);
  }
  const onMove = ({ kind, x, y, timeStamp }: Move): void => onCell(TOUCHES[kind], x, y, timeStamp);
  return <Board picture={picture} nameOf={nameOf} onMove={onMove} />;
}
