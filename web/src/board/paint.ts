// The canvas of tiles. Each look is drawn once and then copied, and only to cells that changed.

import { Face } from '../wasm/mines_web_game';
import { type Camera, cellOf, indexOf, inView, spotOf } from './camera';
import { isOpen, lookOf, type State, tileKey } from './state';
import { drawTile, type Palette } from './tile';

export interface Painter {
  canvas: HTMLCanvasElement;
  colour: Palette;
  /** By tile key, at the present size. */
  tiles: Map<number, HTMLCanvasElement>;
  /** The key that each cell on the canvas has, by index. */
  shown: Map<number, number>;
  paintedFor?: Camera;
}

/** The share of a cell that shows when no pixel of it is cut off. */
const WHOLE = 0.9999;
const COVERED = [Face.Covered, Face.Start, Face.SupposedMine, Face.SupposedSafe];
const SUNK = 1 << 24;
const FLAG_TOGGLED = 1 << 25;

/** A new theme or font needs a new painter, which remembers nothing. */
export function createPainter(canvas: HTMLCanvasElement): Painter {
  const colours = new Map<string, string>();
  function colour(token: string): string {
    const known = colours.get(token) ?? getComputedStyle(canvas).getPropertyValue(`--${token}`);
    colours.set(token, known);
    return known;
  }
  return { canvas, colour, tiles: new Map(), shown: new Map() };
}

/** Gives a canvas one pixel for each of the display's, and empties it. */
export function clearCanvas(canvas: HTMLCanvasElement, { view, pixelRatio }: Camera): void {
  const [width, height] = [Math.ceil(view.width * pixelRatio), Math.ceil(view.height * pixelRatio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  else canvas.getContext('2d')?.clearRect(0, 0, width, height);
  canvas.style.width = `${width / pixelRatio}px`;
  canvas.style.height = `${height / pixelRatio}px`;
}

/** The board's corner and a cell's size, in device pixels. */
export function inPixels({ origin, cell, pixelRatio }: Camera): [number, number, number] {
  const whole = (length: number): number => Math.round(length * pixelRatio);
  return [whole(origin.x), whole(origin.y), whole(cell)];
}

export function paintTiles(state: State, painter: Painter): void {
  const { camera } = state;
  const [left, top, size] = inPixels(camera);
  if (camera !== painter.paintedFor) followCamera(painter, camera);
  const pen = painter.canvas.getContext('2d');
  const previews = previewsOf(state);
  const span = inView(camera, 0);
  for (let y = span.top; y <= span.bottom; y++) {
    for (let x = span.left; x <= span.right; x++) {
      const index = indexOf(camera, { x, y }) ?? 0;
      const key = tileKey(state.picture, index) | (previews.get(index) ?? 0);
      if (painter.shown.get(index) === key) continue;
      const tile = painter.tiles.get(key) ?? createTile(state, painter, index, key, size);
      pen?.drawImage(tile, left + x * size, top + y * size);
      painter.shown.set(index, key);
    }
  }
}

/** A pan slides the pixels that are there, and any other change starts afresh. */
function followCamera(painter: Painter, camera: Camera): void {
  const { canvas, paintedFor: before, shown } = painter;
  painter.paintedFor = camera;
  const pen = canvas.getContext('2d');
  const hasSameTiles = camera.cell === before?.cell && camera.pixelRatio === before.pixelRatio;
  if (!hasSameTiles) painter.tiles.clear();
  // Each new layout has a new `view`.
  if (!pen || !hasSameTiles || camera.view !== before.view) {
    clearCanvas(canvas, camera);
    shown.clear();
    return;
  }
  const [[left, top], [oldLeft, oldTop]] = [inPixels(camera), inPixels(before)];
  pen.globalCompositeOperation = 'copy';
  pen.drawImage(canvas, left - oldLeft, top - oldTop);
  pen.globalCompositeOperation = 'source-over';
  const whole = inView(before, WHOLE);
  for (const index of shown.keys()) {
    const { x, y } = spotOf(camera, index);
    if (x < whole.left || x > whole.right || y < whole.top || y > whole.bottom) shown.delete(index);
  }
}

function createTile(
  state: State,
  painter: Painter,
  index: number,
  key: number,
  size: number,
): HTMLCanvasElement {
  const tile = Object.assign(document.createElement('canvas'), { width: size, height: size });
  const look = lookOf(state.picture, index);
  if (key & FLAG_TOGGLED) {
    look.face = look.face === Face.Flag ? Face.Covered : Face.Flag;
  }
  const pen = tile.getContext('2d');
  if (pen) drawTile(pen, size, look, (key & SUNK) !== 0, painter.colour);
  painter.tiles.set(key, tile);
  return tile;
}

/** The cells that show what the present press would do, with the bit that says how. */
export function previewsOf(state: State): Map<number, number> {
  const { press, picture, camera } = state;
  const previews = new Map<number, number>();
  if (!press || (picture.state !== 'ready' && picture.state !== 'playing')) return previews;
  const { x, y } = cellOf(camera, press.index);
  const isOnNumber = isOpen(state, press.index);
  const reach = press.kind === 'chord' || (press.kind === 'tap' && isOnNumber) ? 1 : 0;
  for (let row = Math.max(y - reach, 0); row <= Math.min(y + reach, picture.height - 1); row++) {
    for (let at = Math.max(x - reach, 0); at <= Math.min(x + reach, picture.width - 1); at++) {
      const index = row * picture.width + at;
      const { face } = lookOf(picture, index);
      const isCovered = COVERED.includes(face);
      if (press.kind !== 'flag' && isCovered) previews.set(index, SUNK);
      if (press.kind === 'flag' && (isCovered || face === Face.Flag)) {
        previews.set(index, FLAG_TOGGLED);
      }
    }
  }
  return previews;
}
