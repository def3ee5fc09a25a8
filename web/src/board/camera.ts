// Where the board lies in its view. Only this file converts between cells and pixels.
// A cell has an index, or an x and a y. On screen it has a column and a row, which are its y and
// its x when the board is turned upright. Lengths are in CSS pixels.

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** Screen columns and rows, with both ends. */
export interface Span {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** What the layout gives. */
export interface Frame {
  board: Size;
  view: Size;
  isTurned: boolean;
  pixelRatio: number;
}

export interface Camera extends Frame {
  /** The cell size that was asked for. */
  zoom: number;
  /** That size in whole device pixels, so that every edge is sharp. */
  cell: number;
  /** The board's top left corner in the view. */
  origin: Point;
}

/** The smallest cell that a finger is expected to hit. */
export const FINGER_CELL = 24;
const CLOSE_CELL = 32;
const PROOF_CELL = 48;
const LARGEST_FITTED_CELL = 72;
const LARGEST_ZOOMED_CELL = 64;
/** Each cell in view is an element, and the page slows down with more. */
const MOST_CELLS_IN_VIEW = 2500;

const LONGEST_UNMAPPED_SIDE = 32;

/** Whether a board is so large that it has a map beside its view. */
export function hasMap({ width, height }: Size): boolean {
  return Math.max(width, height) > LONGEST_UNMAPPED_SIDE;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

/** The board's size in screen columns and rows. */
export function shape({ board, isTurned }: Frame): Size {
  return isTurned ? { width: board.height, height: board.width } : board;
}

/** The cell size at which so many columns and rows fill the view. */
export function fit(cells: Size, view: Size): number {
  return Math.min(view.width / cells.width, view.height / cells.height);
}

export function widestZoom(frame: Frame): number {
  const { board, view } = frame;
  const whole = Math.min(fit(shape(frame), view), LARGEST_FITTED_CELL);
  if (board.width * board.height <= MOST_CELLS_IN_VIEW) return whole;
  return Math.max(whole, Math.sqrt((view.width * view.height) / MOST_CELLS_IN_VIEW));
}

/** A size for fingers. Where the short side then still fits, the board pans along one axis only. */
export function closeZoom(frame: Frame): number {
  const { width, height } = shape(frame);
  const shortSide = Math.max(frame.view.width / width, frame.view.height / height);
  const isEnough = shortSide >= FINGER_CELL && widestZoom(frame) < FINGER_CELL;
  return isEnough ? Math.min(shortSide, CLOSE_CELL) : Math.max(CLOSE_CELL, widestZoom(frame) * 1.5);
}

/** The camera nearest to one that has `spot`, in columns and rows, at the pixel `at`. */
export function aim(frame: Frame, wanted: number, spot: Point, at: Point): Camera {
  const { view, pixelRatio } = frame;
  const widest = widestZoom(frame);
  const zoom = clamp(wanted, widest, Math.max(widest, LARGEST_ZOOMED_CELL));
  const cell = Math.max(1, Math.floor(zoom * pixelRatio + 1e-6)) / pixelRatio;
  const place = (start: number, cells: number, room: number): number => {
    const spare = room - cells * cell;
    return Math.round((spare >= 0 ? spare / 2 : clamp(start, spare, 0)) * pixelRatio) / pixelRatio;
  };
  const origin = {
    x: place(at.x - spot.x * cell, shape(frame).width, view.width),
    y: place(at.y - spot.y * cell, shape(frame).height, view.height),
  };
  return { ...frame, zoom, cell, origin };
}

export function middle({ width, height }: Size): Point {
  return { x: width / 2, y: height / 2 };
}

/** A pixel's place in columns and rows, with fractions. */
export function spotAt({ origin, cell }: Camera, at: Point): Point {
  return { x: (at.x - origin.x) / cell, y: (at.y - origin.y) / cell };
}

/** The pixel of a place in columns and rows. */
export function pixelAt({ origin, cell }: Camera, spot: Point): Point {
  return { x: origin.x + spot.x * cell, y: origin.y + spot.y * cell };
}

export function zoomed(camera: Camera, zoom: number, at = middle(camera.view)): Camera {
  return aim(camera, zoom, spotAt(camera, at), at);
}

export function panned(camera: Camera, by: Point): Camera {
  return aim(camera, camera.zoom, spotAt(camera, { x: 0, y: 0 }), by);
}

/** Swaps a cell's x and y with its column and row, in either direction. */
export function turn({ isTurned }: Frame, { x, y }: Point): Point {
  return isTurned ? { x: y, y: x } : { x, y };
}

export function cellOf({ board }: Frame, index: number): Point {
  return { x: index % board.width, y: Math.floor(index / board.width) };
}

/** A cell's column and row. */
export function spotOf(frame: Frame, index: number): Point {
  return turn(frame, cellOf(frame, index));
}

/** The index of the cell at a column and row, if there is one. */
export function indexOf(frame: Frame, spot: Point): number | undefined {
  const { x, y } = turn(frame, spot);
  const { width, height } = frame.board;
  return x >= 0 && y >= 0 && x < width && y < height ? y * width + x : undefined;
}

/** The index of the cell that shows at a pixel, if one does. */
export function indexAt(camera: Camera, at: Point): number | undefined {
  const { width, height } = camera.view;
  if (at.x < 0 || at.y < 0 || at.x >= width || at.y >= height) return undefined;
  const { x, y } = spotAt(camera, at);
  return indexOf(camera, { x: Math.floor(x), y: Math.floor(y) });
}

/** The cells of which more than `share` shows, along each axis. */
export function inView(camera: Camera, share: number): Span {
  const from = spotAt(camera, { x: 0, y: 0 });
  const to = spotAt(camera, { x: camera.view.width, y: camera.view.height });
  return {
    left: Math.max(0, Math.floor(from.x + share)),
    top: Math.max(0, Math.floor(from.y + share)),
    right: Math.min(shape(camera).width, Math.ceil(to.x - share)) - 1,
    bottom: Math.min(shape(camera).height, Math.ceil(to.y - share)) - 1,
  };
}

/** The sides on which the board goes on beyond the view. */
export function hiddenSides(camera: Camera): string[] {
  const { origin, cell, view } = camera;
  const beyond = {
    left: -origin.x,
    up: -origin.y,
    right: origin.x + shape(camera).width * cell - view.width,
    down: origin.y + shape(camera).height * cell - view.height,
  };
  return Object.entries(beyond).flatMap(([side, pixels]) => (pixels > 1 ? [side] : []));
}

/** In columns and rows. */
function boxAround(frame: Frame, indices: readonly number[]): Size & { left: number; top: number } {
  const spots = indices.map((index) => spotOf(frame, index));
  const [xs, ys] = [spots.map(({ x }) => x), spots.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) + 1 - left, height: Math.max(...ys) + 1 - top };
}

export function showsAll(camera: Camera, indices: readonly number[]): boolean {
  const [box, span] = [boxAround(camera, indices), inView(camera, 0.9)];
  const fitsAcross = box.left >= span.left && box.left + box.width <= span.right + 1;
  return fitsAcross && box.top >= span.top && box.top + box.height <= span.bottom + 1;
}

/** These cells and their neighbours in the middle of the view, large. */
export function closeUpOf(camera: Camera, indices: readonly number[]): Camera {
  const { left, top, width, height } = boxAround(camera, indices);
  const whole = fit({ width: width + 2, height: height + 2 }, camera.view);
  // A board that all shows, and is nearly large enough, is best left whole.
  const widest = widestZoom(camera);
  const zoom = widest >= CLOSE_CELL ? widest : Math.min(whole, PROOF_CELL);
  return aim(camera, zoom, { x: left + width / 2, y: top + height / 2 }, middle(camera.view));
}

/**
 * Moves as little as shows these cells and their neighbours. It zooms out for them, but never
 * below a finger's size; if they still do not fit, the first of them shows.
 */
export function revealing(camera: Camera, indices: readonly number[]): Camera {
  if (indices.length === 0) return camera;
  const { left, top, width, height } = boxAround(camera, indices);
  const zoom = Math.min(camera.zoom, Math.max(fit({ width, height }, camera.view), FINGER_CELL));
  const near = zoomed(camera, zoom);
  const shift = (start: number, cells: number, origin: number, room: number): number => {
    const spare = room - cells * near.cell;
    const margin = clamp(spare / 2, 0, near.cell);
    const now = origin + start * near.cell;
    return clamp(now, Math.min(margin, spare), Math.max(spare - margin, 0)) - now;
  };
  const moved = panned(near, {
    x: shift(left, width, near.origin.x, near.view.width),
    y: shift(top, height, near.origin.y, near.view.height),
  });
  const fits = fit({ width, height }, near.view) >= near.cell;
  return fits || indices.length === 1 ? moved : revealing(moved, indices.slice(0, 1));
}

/** Like `revealing`, but a leap across a large board lands with these cells in the middle. */
export function leapingTo(camera: Camera, indices: readonly number[]): Camera {
  const [first] = indices;
  if (first === undefined || !hasMap(camera.board) || showsAll(camera, [first])) {
    return revealing(camera, indices);
  }
  const { x, y } = spotOf(camera, first);
  const there = aim(camera, camera.zoom, { x: x + 0.5, y: y + 0.5 }, middle(camera.view));
  return revealing(there, indices);
}
