// Fits the board to the room that the page gives it.

import {
  aim,
  type Camera,
  closeZoom,
  FINGER_CELL,
  type Frame,
  fit,
  hasMap,
  leapingTo,
  middle,
  type Size,
  shape,
  spotAt,
  turn,
  widestZoom,
} from './camera';
import type { State } from './state';

/** Below these cell sizes, the board has buttons to pan and zoom without a gesture. */
const BUTTONS_BELOW = { finger: 28, mouse: 16 };

/** For a mouse, on a board that cannot all show. */
const MAPPED_CELL = 28;

export function usesFingers(): boolean {
  return matchMedia('(pointer: coarse)').matches;
}

function sizeOf(element: Element): Size {
  const { width, height } = element.getBoundingClientRect();
  return { width: Math.max(width, 1), height: Math.max(height, 1) };
}

/** Decides whether the board is turned and has its buttons, and measures the view that is left. */
export function measure(host: HTMLElement, view: HTMLElement, { width, height }: Size): Frame {
  const [board, room] = [{ width, height }, sizeOf(host)];
  const isUpright = matchMedia('(orientation: portrait)').matches;
  const isTurned = isUpright && width > height && room.width / width < FINGER_CELL;
  const frame = { board, view: room, isTurned, pixelRatio: devicePixelRatio };
  const limit = usesFingers() ? BUTTONS_BELOW.finger : BUTTONS_BELOW.mouse;
  host.toggleAttribute('data-has-buttons', hasMap(board) || fit(shape(frame), room) < limit);
  host.toggleAttribute('data-has-map', hasMap(board));
  return { ...frame, view: sizeOf(view) };
}

function firstZoom(frame: Frame): number {
  const widest = widestZoom(frame);
  if (usesFingers()) return widest < FINGER_CELL ? closeZoom(frame) : widest;
  const isTooSmall = fit(shape(frame), frame.view) < BUTTONS_BELOW.mouse;
  return hasMap(frame.board) && isTooSmall ? Math.max(widest, MAPPED_CELL) : widest;
}

export function firstCamera(frame: Frame, reveal: readonly number[]): Camera {
  return leapingTo(aim(frame, firstZoom(frame), middle(shape(frame)), middle(frame.view)), reveal);
}

/** The same part of the board, after the window has changed or the phone has turned. */
export function refitted({ camera, isZoomChosen }: State, frame: Frame): Camera {
  const centre = turn(frame, turn(camera, spotAt(camera, middle(camera.view))));
  const wasWidest = camera.zoom <= widestZoom(camera);
  const chosen = wasWidest ? widestZoom(frame) : camera.zoom;
  return aim(frame, isZoomChosen ? chosen : firstZoom(frame), centre, middle(frame.view));
}
