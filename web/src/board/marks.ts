// The canvas above the tiles, for what spans cells: a proof's groups, rings and effects.
// It is empty during plain play, and then costs nothing.

import { Face } from '../wasm/mines_web_game';
import { clamp, type Point, shape, spotOf } from './camera';
import { drawGroups, strokeTwice } from './groups';
import { clearCanvas, inPixels, previewsOf } from './paint';
import { lookOf, type State } from './state';
import type { Palette } from './tile';

export interface Marks {
  canvas: HTMLCanvasElement;
  isEmpty: boolean;
}

/** The pen's origin is the board's corner, and `size` is a cell in device pixels. */
interface Scene {
  state: State;
  pen: CanvasRenderingContext2D;
  size: number;
  colour: Palette;
}

export const EFFECT_MS = 650;

export function paintMarks(state: State, marks: Marks, colour: Palette, now: number): void {
  const { picture, press, effect } = state;
  const isHolding = press?.kind === 'flag' && previewsOf(state).size > 0;
  const isEmpty = picture.labels.length + picture.rings.length === 0 && !effect && !isHolding;
  if (isEmpty && marks.isEmpty) return;
  marks.isEmpty = isEmpty;
  clearCanvas(marks.canvas, state.camera);
  const pen = marks.canvas.getContext('2d');
  if (!pen) return;
  const [left, top, size] = inPixels(state.camera);
  const scene = { state, pen, size, colour };
  pen.save();
  pen.translate(left, top);
  drawGroups({ frame: state.camera, picture, pen, size, colour });
  for (const index of picture.rings) drawFrame(scene, index);
  // The finger hides its own cell, so the sign of a hold must be wider than a finger.
  const pastFinger = Math.max(size, 36 * state.camera.pixelRatio);
  if (isHolding) drawRing(scene, press.index, pastFinger, colour('cloth'));
  if (effect) {
    const draw = effect.kind === 'won' ? drawGleam : drawBlast;
    draw(scene, clamp((now - effect.since) / EFFECT_MS, 0, 1));
  }
  pen.restore();
}

function centreOf({ state, size }: Scene, index: number): Point {
  const { x, y } = spotOf(state.camera, index);
  return { x: (x + 0.5) * size, y: (y + 0.5) * size };
}

function drawFrame(scene: Scene, index: number): void {
  const { state, pen, size, colour } = scene;
  const { x, y } = centreOf(scene, index);
  const width = Math.max(2 * state.camera.pixelRatio, size / 14);
  const side = size - width;
  const frame = new Path2D();
  frame.rect(x - side / 2, y - side / 2, side, side);
  pen.lineJoin = 'round';
  strokeTwice(pen, frame, [width * 1.8, colour('open')], [width, colour('text')]);
}

function drawRing(scene: Scene, index: number, radius: number, colour: string): void {
  const { x, y } = centreOf(scene, index);
  const ring = new Path2D();
  ring.arc(x, y, radius, 0, 2 * Math.PI);
  const width = Math.max(2 * scene.state.camera.pixelRatio, scene.size / 15);
  strokeTwice(scene.pen, ring, [width * 1.8, scene.colour('open')], [width, colour]);
}

/** A wave and sparks from each mine that went off. `progress` runs from 0 to 1. */
function drawBlast(scene: Scene, progress: number): void {
  const { state, pen, size, colour } = scene;
  const reach = size * (0.5 + 2.6 * (1 - (1 - progress) ** 3));
  pen.globalAlpha = (1 - progress) ** 1.5;
  pen.strokeStyle = pen.fillStyle = colour('blast');
  pen.lineWidth = size * 0.3 * (1.05 - progress);
  for (let index = 0; index < state.picture.width * state.picture.height; index++) {
    if (lookOf(state.picture, index).face !== Face.Exploded) continue;
    const { x, y } = centreOf(scene, index);
    pen.beginPath();
    pen.arc(x, y, reach * 0.7, 0, 2 * Math.PI);
    pen.stroke();
    for (let spark = 0; spark < 12; spark++) {
      const [angle, far] = [(spark * Math.PI) / 6, reach * (spark % 2 ? 1 : 0.86)];
      pen.beginPath();
      pen.arc(x + far * Math.cos(angle), y + far * Math.sin(angle), size / 11, 0, 2 * Math.PI);
      pen.fill();
    }
  }
}

/** A band of light that crosses the board once. */
function drawGleam({ state, pen, size, colour }: Scene, progress: number): void {
  const { width, height } = shape(state.camera);
  const band = (width + height) / 6;
  const front = progress * (width + height + 2 * band) - band;
  pen.fillStyle = colour('guess');
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const strength = 1 - Math.abs(x + y - front) / band;
      if (strength <= 0) continue;
      pen.globalAlpha = 0.55 * strength;
      pen.fillRect(x * size, y * size, size, size);
    }
  }
}
