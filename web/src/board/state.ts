// The board's one state. The other files are plain functions over it, and none knows a rule.

import { Face, type Picture, type Role } from '../wasm/mines_web_game';
import { type Camera, cellOf, type Point } from './camera';

export interface Move {
  /** A `tap` is the cell's main action: a dig, or on a number a chord. */
  kind: 'tap' | 'flag' | 'chord';
  x: number;
  y: number;
  /** The input event's own, on the clock of `performance.now()`. */
  timeStamp: number;
}

export interface Owner {
  /** A cell's accessible name. It is asked again when the cell's part of the picture changes. */
  nameOf: (index: number) => string;
  onMove?: (move: Move) => void;
  /** The mouse's place in cells, and its `buttons`. It comes before any move that is made there. */
  onPoint?: (x: number, y: number, buttons: number, timeStamp: number) => void;
}

/** What letting go would do now. */
export interface Press {
  kind: Move['kind'];
  index: number;
}

export interface State {
  /** The element that shows the board, and takes its input. */
  view: HTMLElement;
  owner: Owner;
  picture: Picture;
  camera: Camera;
  /** The player has chosen the zoom, so a new layout keeps it. */
  isZoomChosen: boolean;
  press?: Press;
  /** The index of the one tab stop. */
  cursor: number;
  /** The event that made the last move. */
  lastCause?: Event;
  effect?: { kind: 'won' | 'lost'; since: number };
  /** Has the next frame drawn. */
  redraw: () => void;
  /** For what lies over the board, and must move with it. */
  afterDraw?: () => void;
}

/** Sent on the view when the board moves under the pointer, or the window loses it. */
export const INTERRUPT = 'interrupt';

export interface Look {
  face: Face;
  /** An open cell's number, or a covered cell's odds in percent. */
  value: number | undefined;
  role: Role;
  group: number;
}

const NO_VALUE = 255;

export function lookOf({ cells }: Picture, index: number): Look {
  const value = cells[index * 4 + 1];
  return {
    face: cells[index * 4] as Face,
    value: value === NO_VALUE ? undefined : value,
    role: cells[index * 4 + 2] as Role,
    group: cells[index * 4 + 3] ?? 0,
  };
}

/** A cell's face, value and role as one number, to tell whether its tile has changed. */
export function tileKey({ cells }: Picture, index: number): number {
  const at = index * 4;
  return (cells[at] ?? 0) | ((cells[at + 1] ?? 0) << 8) | ((cells[at + 2] ?? 0) << 16);
}

export function isOpen(state: State, index: number): boolean {
  return lookOf(state.picture, index).face === Face.Open;
}

export function send(state: State, kind: Move['kind'], index: number, event: Event): void {
  state.lastCause = event;
  state.owner.onMove?.({ kind, ...cellOf(state.camera, index), timeStamp: event.timeStamp });
}

export function setPress(state: State, press: Press | undefined): void {
  if (press?.kind === state.press?.kind && press?.index === state.press?.index) return;
  state.press = press;
  state.redraw();
}

/** The player's own panning and zooming. */
export function steer(state: State, camera: Camera): void {
  state.isZoomChosen ||= camera.zoom !== state.camera.zoom;
  state.camera = camera;
  state.redraw();
}

/** A press that was aimed before the board moved must not act after it. */
export function interrupt(state: State): void {
  state.view.dispatchEvent(new Event(INTERRUPT));
}

/** Where an event happened, in the view. */
export function pointOf(state: State, event: MouseEvent): Point {
  const { left, top } = state.view.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
