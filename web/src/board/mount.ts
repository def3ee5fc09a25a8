// Puts the board's parts together, and draws them at most once a frame.

import type { Picture } from '../wasm/mines_web_game';
import { type Camera, closeUpOf, type Frame, leapingTo, panned, showsAll, zoomed } from './camera';
import { createGrid, focusCursor, nameCells, placeGrid, slideGrid, watchHolds } from './grid';
import { bindKeyboard } from './keyboard';
import { firstCamera, measure, refitted } from './layout';
import { bindMap, paintMap } from './map';
import { EFFECT_MS, paintMarks } from './marks';
import { bindMouse } from './mouse';
import { createPainter, paintTiles } from './paint';
import { interrupt, type Owner, type State, steer } from './state';
import { font } from './tile';
import { bindTouch } from './touch';

export interface MountedBoard {
  state: State;
  show: (picture: Picture) => void;
  /** Gives the keyboard's focus to the cursor's cell. */
  focus: () => void;
  /** By shares of the view. */
  pan: (right: number, down: number) => void;
  zoom: (factor: number) => void;
  remove: () => void;
}

/** Fills `view`, which lies in `host` beside the board's buttons and its map. */
export function mountBoard(
  host: HTMLElement,
  view: HTMLElement,
  mapBox: HTMLElement,
  first: Picture,
  owner: Owner,
): MountedBoard {
  const life = new AbortController();
  const grid = createGrid();
  const marks = { canvas: createCanvas(), isEmpty: true };
  let painter = createPainter(createCanvas());
  let frame: number | undefined;
  /** The player's own view, while a proof has the camera. */
  let ownView: Camera | undefined;
  const state: State = {
    view,
    owner,
    picture: first,
    camera: firstCamera(measure(host, view, first), first.reveal),
    isZoomChosen: false,
    cursor: first.reveal[0] ?? 0,
    redraw() {
      if (!life.signal.aborted) frame ??= requestAnimationFrame(draw);
    },
  };

  const map = bindMap(state, mapBox, life.signal);

  function draw(): void {
    frame = undefined;
    const now = performance.now();
    if (state.effect && now - state.effect.since > EFFECT_MS) state.effect = undefined;
    paintTiles(state, painter);
    paintMarks(state, marks, painter.colour, now);
    paintMap(state, map, painter.colour);
    slideGrid(state, grid);
    state.afterDraw?.();
    if (state.effect) state.redraw();
  }

  /** Moves the board by no act of the player's. */
  function jump(camera: Camera): void {
    state.camera = camera;
    interrupt(state);
    placeGrid(state, grid);
    state.redraw();
  }

  // The grid is brought up to date at once, since a hidden tab gets no frame.
  function show(picture: Picture): void {
    const before = state.picture;
    state.picture = picture;
    state.effect = effectAfter(state, before);
    grid.element.dataset.state = picture.state;
    if (picture.width !== before.width || picture.height !== before.height) {
      state.isZoomChosen = false;
      host.removeAttribute('data-close-up');
      state.cursor = picture.reveal[0] ?? 0;
      jump(firstCamera(measure(host, view, picture), picture.reveal));
      return;
    }
    nameCells(state, grid, before);
    const camera = cameraAfter(before);
    if (!showsTheSame(camera, state.camera)) jump(camera);
    state.redraw();
  }

  function cameraAfter(before: Picture): Camera {
    const { picture } = state;
    const [isClose, wasClose] = [picture.close_up.length > 0, before.close_up.length > 0];
    host.toggleAttribute('data-close-up', isClose);
    if (isClose && !wasClose) ownView = state.camera;
    const camera = isClose === wasClose ? state.camera : fitted();
    if (isClose) {
      const isSame = String(picture.close_up) === String(before.close_up);
      const stays = wasClose && (isSame || showsAll(camera, picture.close_up));
      return stays ? camera : closeUpOf(camera, picture.close_up);
    }
    const back = wasClose && ownView && isSameFrame(ownView, camera) ? ownView : camera;
    const isSame = String(picture.reveal) === String(before.reveal);
    return isSame ? back : leapingTo(back, picture.reveal);
  }

  /** The camera for the room that there is now. */
  function fitted(): Camera {
    const measured = measure(host, view, state.picture);
    if (isSameFrame(measured, state.camera)) return state.camera;
    const [camera, { close_up }] = [refitted(state, measured), state.picture];
    return close_up.length > 0 ? closeUpOf(camera, close_up) : camera;
  }

  function refit(): void {
    const camera = fitted();
    if (camera !== state.camera) jump(camera);
  }

  function repaint(): void {
    painter = createPainter(painter.canvas);
    state.redraw();
  }

  view.append(painter.canvas, marks.canvas, grid.element);
  grid.element.dataset.state = first.state;
  bindTouch(state, life.signal);
  bindMouse(state, life.signal);
  bindKeyboard(state, grid, life.signal);
  addEventListener('blur', () => interrupt(state), { signal: life.signal });
  watchHolds(state, grid, host, life.signal);
  watchRoom(host, refit, life.signal);
  watchLooks(painter.canvas, repaint, life.signal);
  draw();

  return {
    state,
    show,
    focus: () => focusCursor(state, grid, state.cursor),
    pan(right, down) {
      const { width, height } = state.camera.view;
      steer(state, panned(state.camera, { x: -right * width, y: -down * height }));
    },
    zoom: (factor) => steer(state, zoomed(state.camera, state.camera.zoom * factor)),
    remove() {
      life.abort();
      if (frame !== undefined) cancelAnimationFrame(frame);
      clearTimeout(grid.timer);
      view.replaceChildren();
    },
  };
}

function createCanvas(): HTMLCanvasElement {
  const canvas = document.createElement('canvas');
  canvas.setAttribute('aria-hidden', 'true');
  return canvas;
}

/** An effect starts when a game ends before the player's eyes, and stops with the next game. */
function effectAfter({ picture, effect }: State, before: Picture): State['effect'] {
  const kind = picture.state;
  if (kind !== 'won' && kind !== 'lost') return undefined;
  if (before.state !== 'playing' && before.state !== 'ready') return effect;
  if (matchMedia('(prefers-reduced-motion: reduce)').matches) return undefined;
  return { kind, since: performance.now() };
}

function showsTheSame(a: Camera, b: Camera): boolean {
  const isInPlace = a.origin.x === b.origin.x && a.origin.y === b.origin.y;
  return isInPlace && a.cell === b.cell && isSameFrame(a, b);
}

function isSameFrame(a: Frame, b: Frame): boolean {
  const isSameView = a.view.width === b.view.width && a.view.height === b.view.height;
  return isSameView && a.isTurned === b.isTurned && a.pixelRatio === b.pixelRatio;
}

function watchRoom(host: HTMLElement, refit: () => void, signal: AbortSignal): void {
  addEventListener('resize', refit, { signal });
  // A window that moves to another display changes its density, but not its size.
  const watchDensity = (): void => {
    const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    density.addEventListener('change', refit, { signal, once: true });
    density.addEventListener('change', watchDensity, { signal, once: true });
  };
  watchDensity();
  if (typeof ResizeObserver === 'undefined') return;
  const observer = new ResizeObserver(refit);
  observer.observe(host);
  signal.addEventListener('abort', () => observer.disconnect());
}

/** The theme may change, the font may come late, and a phone may drop a canvas's pixels. */
export function watchLooks(
  canvas: HTMLCanvasElement,
  repaint: () => void,
  signal: AbortSignal,
): void {
  const observer = new MutationObserver(repaint);
  observer.observe(document.documentElement, { attributeFilter: ['data-theme'] });
  signal.addEventListener('abort', () => observer.disconnect());
  document.fonts?.load(font(16)).then(repaint, repaint);
  canvas.addEventListener('contextrestored', repaint, { signal });
  document.addEventListener('visibilitychange', repaint, { signal });
}
