// The keyboard, and the clicks that a screen reader makes.

import {
  clamp,
  closeZoom,
  indexOf,
  type Point,
  revealing,
  shape,
  spotOf,
  widestZoom,
  zoomed,
} from './camera';
import { focusCursor, type Grid, indexOfElement, setCursor } from './grid';
import { interrupt, type Move, type State, send, steer } from './state';

export const ZOOM_STEP = 1.4;
const PAGE_ROWS = 8;
const ECHO_MS = 200;

const MOVES: Record<string, Move['kind']> = { enter: 'tap', ' ': 'tap', f: 'flag', c: 'chord' };

/** In screen columns and rows, so the arrows follow the eye on a turned board. */
const STEPS: Record<string, Point> = {
  arrowleft: { x: -1, y: 0 },
  arrowright: { x: 1, y: 0 },
  arrowup: { x: 0, y: -1 },
  arrowdown: { x: 0, y: 1 },
  home: { x: -Infinity, y: 0 },
  end: { x: Infinity, y: 0 },
  pageup: { x: 0, y: -PAGE_ROWS },
  pagedown: { x: 0, y: PAGE_ROWS },
};

export function bindKeyboard(state: State, grid: Grid, signal: AbortSignal): void {
  function press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const [move, step, zoom] = [MOVES[key], STEPS[key], zoomFor(state, key)];
    if (!move && !step && !zoom) return;
    event.preventDefault();
    if (move) {
      if (!event.repeat) send(state, move, state.cursor, event);
      return;
    }
    const cursor = step ? stepped(state, step) : state.cursor;
    const camera = zoom ? zoomed(state.camera, zoom) : state.camera;
    interrupt(state);
    steer(state, revealing(camera, [cursor]));
    focusCursor(state, grid, cursor);
  }

  function focus({ target }: FocusEvent): void {
    setCursor(state, grid, indexOfElement(target) ?? state.cursor);
  }

  /** A click that no button made has a count of 0. */
  function click(event: MouseEvent): void {
    const index = indexOfElement(event.target);
    // Some screen readers press the mouse too, and that has made the move already.
    const cause = state.lastCause;
    const isEcho = cause?.type === 'mouseup' && event.timeStamp - cause.timeStamp < ECHO_MS;
    if (event.detail === 0 && index !== undefined && !isEcho) send(state, 'tap', index, event);
  }

  grid.element.addEventListener('keydown', press, { signal });
  grid.element.addEventListener('focusin', focus, { signal });
  grid.element.addEventListener('click', click, { signal });
}

function stepped({ camera, cursor }: State, step: Point): number {
  const { x, y } = spotOf(camera, cursor);
  const { width, height } = shape(camera);
  const spot = { x: clamp(x + step.x, 0, width - 1), y: clamp(y + step.y, 0, height - 1) };
  return indexOf(camera, spot) ?? cursor;
}

function zoomFor({ camera }: State, key: string): number | undefined {
  if (key === '+' || key === '=') return camera.zoom * ZOOM_STEP;
  if (key === '-') return camera.zoom / ZOOM_STEP;
  if (key !== 'z') return undefined;
  return camera.zoom > widestZoom(camera) ? widestZoom(camera) : closeZoom(camera);
}
