// The canvas above the tiles, for what spans cells: a proof's groups, rings and effects.
// It is empty during plain play, and then costs nothing.

import { Face, Role } from '../wasm/mines_web_game';
import { clamp, indexOf, type Point, shape, spotOf } from './camera';
import { clearCanvas, inPixels, previewsOf } from './paint';
import { lookOf, type State } from './state';
import { font, type Palette } from './tile';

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
const GROUP_COLOURS = 5;
const SIDES: Point[] = [
  { x: 0, y: -1 },
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
];

export function paintMarks(state: State, marks: Marks, colour: Palette, now: number): void {
  const { picture, press, effect } = state;
  const groups = groupsOf(state);
  const isHolding = press?.kind === 'flag' && previewsOf(state).size > 0;
  const isEmpty = groups.size === 0 && picture.rings.length === 0 && !effect && !isHolding;
  if (isEmpty && marks.isEmpty) return;
  marks.isEmpty = isEmpty;
  clearCanvas(marks.canvas, state.camera);
  const pen = marks.canvas.getContext('2d');
  if (!pen) return;
  const [left, top, size] = inPixels(state.camera);
  const scene = { state, pen, size, colour };
  pen.save();
  pen.translate(left, top);
  for (const [group, cells] of groups) drawOutline(scene, group, cells);
  for (const index of picture.rings) drawFrame(scene, index);
  for (const { group, text } of picture.labels) {
    for (const index of labelPlaces(state, groups.get(group) ?? [])) {
      drawLabel(scene, group, index, text);
    }
  }
  // The finger hides its own cell, so the sign of a hold must be wider than a finger.
  const pastFinger = Math.max(size, 36 * state.camera.pixelRatio);
  if (isHolding) drawRing(scene, press.index, pastFinger, colour('cloth'));
  if (effect) {
    const draw = effect.kind === 'won' ? drawGleam : drawBlast;
    draw(scene, clamp((now - effect.since) / EFFECT_MS, 0, 1));
  }
  pen.restore();
}

/** Each group's cells, in the order of their indices. */
function groupsOf({ picture }: State): Map<number, number[]> {
  const groups = new Map<number, number[]>();
  for (let index = 0; index < picture.width * picture.height; index++) {
    const group = picture.cells[index * 4 + 3];
    if (!group) continue;
    if (!groups.has(group)) groups.set(group, []);
    groups.get(group)?.push(index);
  }
  return groups;
}

function groupColour({ colour }: Scene, group: number): string {
  // The first colour is the step's own, and is never used again.
  return colour(`group-${group === 1 ? 1 : 2 + ((group - 2) % (GROUP_COLOURS - 1))}`);
}

/** The outline lies inside its cells, so two groups that touch keep a line each. */
function drawOutline(scene: Scene, group: number, cells: number[]): void {
  const { state, pen, size, colour } = scene;
  const isInGroup = (spot: Point): boolean => {
    const index = indexOf(state.camera, spot);
    return index !== undefined && lookOf(state.picture, index).group === group;
  };
  const [inside, edges] = [new Path2D(), new Path2D()];
  for (const index of cells) {
    const { x, y } = spotOf(state.camera, index);
    inside.rect(x * size, y * size, size, size);
    for (const side of SIDES) {
      if (isInGroup({ x: x + side.x, y: y + side.y })) continue;
      const [midX, midY] = [x + 0.5 + side.x / 2, y + 0.5 + side.y / 2];
      edges.moveTo((midX - side.y / 2) * size, (midY - side.x / 2) * size);
      edges.lineTo((midX + side.y / 2) * size, (midY + side.x / 2) * size);
    }
  }
  const rim = Math.max(1, Math.round(size / 50));
  const line = Math.round(Math.max(2 * state.camera.pixelRatio, size / (group === 1 ? 12 : 18)));
  pen.save();
  pen.clip(inside);
  pen.lineCap = 'square';
  strokeTwice(
    pen,
    edges,
    [2 * (line + rim), colour('open')],
    [2 * line, groupColour(scene, group)],
  );
  pen.restore();
}

type Line = [width: number, colour: string];

function strokeTwice(pen: CanvasRenderingContext2D, path: Path2D, under: Line, over: Line): void {
  for (const [width, colour] of [under, over]) {
    pen.lineWidth = width;
    pen.strokeStyle = colour;
    pen.stroke(path);
  }
}

/**
 * A cell for the label in each part of a group, since without colour only the label joins them.
 * It is one with no badge, if there is one.
 */
function labelPlaces({ camera, picture }: State, cells: number[]): number[] {
  const unvisited = new Set(cells);
  const places = [];
  for (const first of unvisited) {
    unvisited.delete(first);
    const part = [first];
    for (const index of part) {
      const { x, y } = spotOf(camera, index);
      for (const side of SIDES) {
        const next = indexOf(camera, { x: x + side.x, y: y + side.y });
        if (next !== undefined && unvisited.delete(next)) part.push(next);
      }
    }
    places.push(part.find((index) => lookOf(picture, index).role === Role.None) ?? first);
  }
  return places;
}

/** In the top left corner of one of the group's own cells, so it covers no number. */
function drawLabel(scene: Scene, group: number, index: number, text: string): void {
  const { state, pen, size, colour } = scene;
  const { x, y } = spotOf(state.camera, index);
  const height = Math.round(Math.max(size * 0.36, 13 * state.camera.pixelRatio));
  pen.font = font(height * 0.8);
  const width = Math.max(height, Math.round(pen.measureText(text).width + height * 0.36));
  const left = Math.min(x * size, shape(state.camera).width * size - width);
  pen.fillStyle = groupColour(scene, group);
  pen.fillRect(left, y * size, width, height);
  pen.fillStyle = colour('open');
  pen.textAlign = 'center';
  pen.fillText(text, left + width / 2, y * size + height * 0.8);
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
