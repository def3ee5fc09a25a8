// A proof's groups. Each has an outline and a colour, and its letter in every cell, so that it
// reads without colour too.

import type { Label, Picture } from '../wasm/mines_web_game';
import { type Frame, indexOf, type Point, spotOf } from './camera';
import { lookOf } from './state';
import { font, type Palette } from './tile';

/** The pen's origin is the board's corner, and `size` is a cell in device pixels. */
interface Scene {
  frame: Frame;
  picture: Picture;
  pen: CanvasRenderingContext2D;
  size: number;
  colour: Palette;
}

type Line = [width: number, colour: string];

const GROUP_COLOURS = 5;
const SIDES: Point[] = [
  { x: 0, y: -1 },
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
];

export function drawGroups(scene: Scene): void {
  const { frame, picture, colour } = scene;
  for (const label of picture.labels) {
    const indices = Array.from({ length: picture.width * picture.height }, (_, index) => index);
    const cells = indices.filter((index) => lookOf(picture, index).group === label.group);
    const spots = cells.map((index) => spotOf(frame, index));
    const ink = colour(`group-${1 + ((label.group - 1) % GROUP_COLOURS)}`);
    drawOutline(scene, label, spots, ink);
    for (const spot of spots) drawLetter(scene, label, spot, ink);
  }
}

/** The outline lies inside its cells, so two groups that touch keep a line each. */
function drawOutline(scene: Scene, { group }: Label, spots: Point[], ink: string): void {
  const { frame, picture, pen, size, colour } = scene;
  const isInGroup = (spot: Point): boolean => {
    const index = indexOf(frame, spot);
    return index !== undefined && lookOf(picture, index).group === group;
  };
  const [inside, edges] = [new Path2D(), new Path2D()];
  for (const { x, y } of spots) {
    inside.rect(x * size, y * size, size, size);
    for (const side of SIDES) {
      if (isInGroup({ x: x + side.x, y: y + side.y })) continue;
      const [midX, midY] = [x + 0.5 + side.x / 2, y + 0.5 + side.y / 2];
      edges.moveTo((midX - side.y / 2) * size, (midY - side.x / 2) * size);
      edges.lineTo((midX + side.y / 2) * size, (midY + side.x / 2) * size);
    }
  }
  const rim = Math.max(1, Math.round(size / 50));
  const line = Math.round(Math.max(2 * frame.pixelRatio, size / 16));
  pen.save();
  pen.clip(inside);
  pen.lineCap = 'square';
  strokeTwice(pen, edges, [2 * (line + rim), colour('open')], [2 * line, ink]);
  pen.restore();
}

function drawLetter({ pen, size, colour }: Scene, { text }: Label, spot: Point, ink: string): void {
  const [x, y] = [(spot.x + 0.5) * size, (spot.y + 0.5) * size];
  const side = Math.round(size * 0.54);
  pen.fillStyle = ink;
  pen.fillRect(Math.round(x - side / 2), Math.round(y - side / 2), side, side);
  pen.font = font(side * 0.8);
  pen.fillStyle = colour('open');
  pen.textAlign = 'center';
  pen.fillText(text, x, y + side * 0.29);
}

export function strokeTwice(
  pen: CanvasRenderingContext2D,
  path: Path2D,
  under: Line,
  over: Line,
): void {
  for (const [width, colour] of [under, over]) {
    pen.lineWidth = width;
    pen.strokeStyle = colour;
    pen.stroke(path);
  }
}
