// A large board in small, beside its view. A frame marks the part in view, and a press goes there.

import { Face, type Picture, Role } from '../wasm/mines_web_game';
import { aim, type Camera, clamp, hasMap, middle, shape, spotAt } from './camera';
import { interrupt, type State, steer } from './state';
import type { Palette } from './tile';

export interface BoardMap {
  element: HTMLElement;
  canvas: HTMLCanvasElement;
  frame: HTMLElement;
  painted?: { picture: Picture; isTurned: boolean; colour: Palette };
}

export function bindMap(state: State, element: HTMLElement, signal: AbortSignal): BoardMap {
  const [canvas, frame] = [document.createElement('canvas'), document.createElement('div')];
  element.replaceChildren(canvas, frame);
  function go(event: PointerEvent): void {
    if (event.type === 'pointerdown') element.setPointerCapture(event.pointerId);
    if (!element.hasPointerCapture(event.pointerId)) return;
    const [{ camera }, box] = [state, element.getBoundingClientRect()];
    const x = ((event.clientX - box.left) / box.width) * shape(camera).width;
    const y = ((event.clientY - box.top) / box.height) * shape(camera).height;
    interrupt(state);
    steer(state, aim(camera, camera.zoom, { x, y }, middle(camera.view)));
  }
  element.addEventListener('pointerdown', go, { signal });
  element.addEventListener('pointermove', go, { signal });
  return { element, canvas, frame };
}

export function paintMap({ picture, camera }: State, map: BoardMap, colour: Palette): void {
  if (!hasMap(picture)) return;
  const { painted } = map;
  const { isTurned } = camera;
  if (painted?.picture !== picture || painted.isTurned !== isTurned || painted.colour !== colour) {
    paintCells(map, picture, camera, colour);
    map.painted = { picture, isTurned, colour };
  }
  const { width, height } = shape(camera);
  const from = spotAt(camera, { x: 0, y: 0 });
  const to = spotAt(camera, { x: camera.view.width, y: camera.view.height });
  const along = (start: number, end: number, cells: number): [string, string] => {
    const [first, last] = [clamp(start, 0, cells), clamp(end, 0, cells)];
    return [
      `${((100 * (last - first)) / cells).toFixed(1)}%`,
      `${(100 * first) / (last - first)}%`,
    ];
  };
  const [[wide, right], [high, down]] = [along(from.x, to.x, width), along(from.y, to.y, height)];
  // A pan changes only the transform, which needs no layout.
  Object.assign(map.frame.style, {
    width: wide,
    height: high,
    transform: `translate(${right}, ${down})`,
  });
}

/** One pixel for each cell. */
function paintCells(map: BoardMap, picture: Picture, camera: Camera, colour: Palette): void {
  const { width, height } = shape(camera);
  if (map.canvas.width !== width || map.canvas.height !== height) {
    Object.assign(map.canvas, { width, height });
  }
  map.element.style.setProperty('--ratio', String(width / height));
  // A token is `#rrggbb`, and a pixel's bytes lie the other way round.
  const pixel = (token: string): number => {
    const hex = colour(token)
      .trim()
      .replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
    return Number.parseInt(hex.replace(/^#(..)(..)(..)$/, 'ff$3$2$1'), 16);
  };
  const [covered, open, mine, advised] = ['covered', 'open', 'cloth', 'safe'].map(pixel);
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const { cells } = picture;
  for (let y = 0, at = 0; y < picture.height; y++) {
    for (let x = 0; x < picture.width; x++, at += 4) {
      const face = cells[at];
      const role = cells[at + 2];
      let ink = face === Face.Open ? open : covered;
      if (role === Role.Safe || face === Face.Start) ink = advised;
      if (face === Face.Flag || face === Face.Exploded || role === Role.Broken) ink = mine;
      pixels[camera.isTurned ? x * width + y : y * width + x] = ink ?? 0;
    }
  }
  map.canvas.getContext('2d')?.putImageData(image, 0, 0);
}
