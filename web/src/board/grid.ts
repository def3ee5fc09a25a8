// The ARIA grid that lies over the canvas. It has an element for each cell whose middle is in view.
// Its rows are the board's own, however the view is turned.

import type { Picture } from '../wasm/mines_web_game';
import { type Camera, cellOf, clamp, hasMap, hiddenSides, inView, shape, turn } from './camera';
import { lookOf, type State, tileKey } from './state';

export interface Grid {
  element: HTMLElement;
  rows: HTMLElement;
  /** By index. */
  cells: Map<number, HTMLElement>;
  /** The camera that the elements were last placed for. */
  placedFor?: Camera;
  timer?: number;
  /** A finger or a button is down, so a pause is not the gesture's end. */
  isHeld?: boolean;
}

const CROWD = 600;
const REST_MS = 120;

export function createGrid(): Grid {
  const [element, rows] = [withRole('grid'), withRole('rowgroup')];
  element.setAttribute('aria-label', 'Board');
  element.append(rows);
  return { element, rows, cells: new Map() };
}

function withRole(role: string): HTMLElement {
  const element = document.createElement('div');
  element.setAttribute('role', role);
  return element;
}

export function indexOfElement(target: EventTarget | null): number | undefined {
  const index = target instanceof HTMLElement ? target.dataset.index : undefined;
  return index === undefined ? undefined : Number(index);
}

/** Brings the names up to date with the picture. */
export function nameCells(state: State, grid: Grid, before: Picture): void {
  const { picture } = state;
  const whole = ({ state, labels, rings }: Picture): string =>
    JSON.stringify([state, labels, rings]);
  const allMayDiffer = whole(picture) !== whole(before);
  for (const [index, cell] of grid.cells) {
    const differs =
      allMayDiffer ||
      tileKey(picture, index) !== tileKey(before, index) ||
      lookOf(picture, index).group !== lookOf(before, index).group;
    if (differs) cell.setAttribute('aria-label', state.owner.nameOf(index));
  }
}

/** Keeps up with a gesture. A crowded or large grid only slides, and is put right when the gesture rests. */
export function slideGrid(state: State, grid: Grid): void {
  if (state.camera === grid.placedFor) return;
  if (grid.cells.size <= CROWD && !(grid.isHeld && hasMap(state.picture))) {
    placeGrid(state, grid);
    return;
  }
  placeBoxes(state, grid);
  clearTimeout(grid.timer);
  if (!grid.isHeld) grid.timer = window.setTimeout(() => placeGrid(state, grid), REST_MS);
}

/** `host` holds all that can be dragged to move the board. */
export function watchHolds(state: State, grid: Grid, host: HTMLElement, signal: AbortSignal): void {
  const follow = ({ type }: Event): void => {
    grid.isHeld = type === 'pointerdown';
    slideGrid(state, grid);
  };
  host.addEventListener('pointerdown', follow, { signal });
  for (const end of ['pointerup', 'pointercancel', 'blur'])
    addEventListener(end, follow, { signal });
}

/** Lays the elements over the cells in view. Those that stay in view are kept. */
export function placeGrid(state: State, grid: Grid): void {
  const { camera } = state;
  const before = grid.placedFor;
  if (camera === before) return;
  grid.placedFor = camera;
  const hadFocus = grid.element.contains(document.activeElement);
  const { width, height } = camera.board;
  if (before?.board.width !== width || before.board.height !== height) {
    grid.rows.replaceChildren();
    grid.cells.clear();
    grid.element.setAttribute('aria-colcount', String(width));
    grid.element.setAttribute('aria-rowcount', String(height));
  }
  placeBoxes(state, grid);

  const { left, top, right, bottom } = inView(camera, 0.5);
  const [from, to] = [turn(camera, { x: left, y: top }), turn(camera, { x: right, y: bottom })];
  keepRange(grid.rows, 'aria-rowindex', from.y, to.y, () => withRole('row'));
  [...grid.rows.children].forEach((row, offset) => {
    const first = (from.y + offset) * width;
    keepRange(row, 'aria-colindex', from.x, to.x, (x) => createCell(state, grid, first + x));
  });
  for (const [index, cell] of grid.cells) {
    if (!grid.rows.contains(cell)) grid.cells.delete(index);
  }

  // The tab stop must exist, so a pan pushes the cursor along.
  const { x, y } = cellOf(camera, state.cursor);
  setCursor(state, grid, clamp(y, from.y, to.y) * width + clamp(x, from.x, to.x));
  if (hadFocus) grid.cells.get(state.cursor)?.focus({ preventScroll: true });
}

function placeBoxes(state: State, { element, rows }: Grid): void {
  const { camera } = state;
  state.view.dataset.more = hiddenSides(camera).join(' ');
  const { origin, cell, view } = camera;
  const [width, height] = [shape(camera).width * cell, shape(camera).height * cell];
  element.classList.toggle('turned', camera.isTurned);
  Object.assign(element.style, {
    left: `${Math.max(origin.x, 0)}px`,
    top: `${Math.max(origin.y, 0)}px`,
    width: `${Math.min(width, view.width)}px`,
    height: `${Math.min(height, view.height)}px`,
  });
  Object.assign(rows.style, {
    width: `${width}px`,
    height: `${height}px`,
    transform: `translate(${Math.min(origin.x, 0)}px, ${Math.min(origin.y, 0)}px)`,
  });
  rows.style.setProperty('--cell', `${cell}px`);
}

/** Makes the children those from `first` to `last`, counted from 0 and in order. */
function keepRange(
  parent: Element,
  attribute: string,
  first: number,
  last: number,
  create: (at: number) => HTMLElement,
): void {
  const placeOf = (child: Element): number => Number(child.getAttribute(attribute)) - 1;
  const make = (at: number): HTMLElement => {
    const child = create(at);
    child.setAttribute(attribute, String(at + 1));
    child.style.setProperty('--at', String(at));
    return child;
  };
  while (parent.firstElementChild && placeOf(parent.firstElementChild) < first) {
    parent.firstElementChild.remove();
  }
  while (parent.lastElementChild && placeOf(parent.lastElementChild) > last) {
    parent.lastElementChild.remove();
  }
  const start = parent.firstElementChild ? placeOf(parent.firstElementChild) : first;
  for (let at = start + parent.childElementCount; at <= last; at++) parent.append(make(at));
  for (let at = start - 1; at >= first; at--) parent.prepend(make(at));
}

function createCell(state: State, grid: Grid, index: number): HTMLElement {
  const cell = withRole('gridcell');
  cell.tabIndex = -1;
  cell.dataset.index = String(index);
  cell.setAttribute('aria-label', state.owner.nameOf(index));
  grid.cells.set(index, cell);
  return cell;
}

export function setCursor(state: State, grid: Grid, index: number): void {
  if (index !== state.cursor) grid.cells.get(state.cursor)?.setAttribute('tabindex', '-1');
  state.cursor = index;
  grid.cells.get(index)?.setAttribute('tabindex', '0');
}

/** Moves the focus to a cell that the camera has in view. */
export function focusCursor(state: State, grid: Grid, index: number): void {
  setCursor(state, grid, index);
  placeGrid(state, grid);
  grid.cells.get(state.cursor)?.focus({ preventScroll: true });
}
