// The recorded mouse on the board, and the cells that it holds down.

import { useLayoutEffect, useState } from 'preact/hooks';
import type { MountedBoard } from '../board/board';
import { pixelAt, turn } from '../board/camera';
import { isOpen, type Press, type State } from '../board/state';
import type { FilmPointer } from '../wasm/mines_web_library';

export function usePointer(board: { current: MountedBoard | null }, pointer?: FilmPointer): void {
  const [arrow] = useState(() => document.createElement('i'));
  useLayoutEffect(() => {
    const state = board.current?.state;
    if (!state || !pointer) return undefined;
    arrow.className = pointer.is_down ? 'replay-pointer down' : 'replay-pointer';
    // It is placed after each drawing, so that it stays on its cell when the view moves.
    state.afterDraw = () => {
      const { x, y } = pixelAt(state.camera, turn(state.camera, pointer));
      arrow.style.translate = `${x}px ${y}px`;
      arrow.hidden = false;
    };
    if (!arrow.isConnected) state.view.append(arrow);
    state.afterDraw();
    state.press = pressOf(state, pointer);
    state.redraw();
    return () => {
      arrow.hidden = true;
      state.afterDraw = undefined;
      state.press = undefined;
      state.redraw();
    };
  }, [board, arrow, pointer]);
}

function pressOf(state: State, { x, y, press: kind }: FilmPointer): Press | undefined {
  const { width, height } = state.picture;
  if (!kind || x < 0 || y < 0 || x >= width || y >= height) return undefined;
  const index = Math.floor(y) * width + Math.floor(x);
  // The board would show a tap on a number as a chord, which this was not.
  return kind === 'tap' && isOpen(state, index) ? undefined : { kind, index };
}
