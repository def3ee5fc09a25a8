// One cell's pixels. The board's own state fills the tile: a number, a flag, a mine. Advice is a
// badge on it or a ring around its number, and each kind has a shape of its own.

import { Face, Role } from '../wasm/mines_web_game';
import type { Look } from './state';

/** The colour of a token in style/tokens.css. */
export type Palette = (token: string) => string;

type Pen = CanvasRenderingContext2D;

// Shapes are drawn on a square of 100, around its middle.
const WHITE = '#ffffff';
const INK = '#141c2c';
const TICK = 'M-14 1l10 10 18-21';
const DIAMOND = 'M0-36L36 0 0 36-36 0z';
const BUBBLE = 'M-20-28h40q9 0 9 9v38q0 9-9 9h-40q-9 0-9-9v-38q0-9 9-9z';
const SPIKES = 'M0-32V32M-32 0H32M-21-21L21 21M21-21L-21 21';

export function font(size: number, weight = 700): string {
  return `${weight} ${size}px Inter, system-ui, sans-serif`;
}

/** `size` is in device pixels. A sunk tile is one that letting go would dig. */
export function drawTile(
  pen: Pen,
  size: number,
  look: Look,
  isSunk: boolean,
  colour: Palette,
): void {
  drawGround(pen, size, look, isSunk, colour);
  pen.translate(size / 2, size / 2);
  pen.scale(size / 100, size / 100);
  pen.lineCap = pen.lineJoin = 'round';
  const { face, value, role } = look;
  if (face === Face.Hidden) return;
  if (face === Face.Covered || face === Face.Start) {
    if (role === Role.Guess && value !== undefined) drawGuessWithOdds(pen, value, colour);
    else if (role !== Role.None) drawBadge(pen, role, colour);
    else if (value !== undefined) drawOdds(pen, value, size, colour('text'));
    else if (face === Face.Start) drawStart(pen, colour);
    return;
  }
  if (face === Face.SupposedMine || face === Face.SupposedSafe) drawSupposed(pen, face, colour);
  if (face === Face.Open && value) write(pen, String(value), 60, colour(`digit-${value}`));
  if (face === Face.Flag || face === Face.WrongFlag) drawFlag(pen, colour);
  if (face === Face.WrongFlag) drawCross(pen, colour);
  if (face === Face.Mine) drawMine(pen, colour('text'), colour('covered'));
  if (face === Face.Exploded) drawMine(pen, WHITE, colour('blast'));
  if (role === Role.Clue || role === Role.Support) drawRing(pen, role, colour);
  else if (role === Role.Broken) drawBreak(pen, colour);
  else if (role !== Role.None) {
    // The tile is taken, so the badge goes in its corner.
    pen.translate(24, 22);
    pen.scale(0.62, 0.62);
    drawBadge(pen, role, colour);
  }
}

function drawGround(pen: Pen, size: number, look: Look, isSunk: boolean, colour: Palette): void {
  const gap = Math.max(1, Math.round(size / 22));
  const [start, side] = [Math.floor(gap / 2), size - gap];
  const slab = (token: string, height: number): void => {
    pen.fillStyle = colour(token);
    pen.beginPath();
    if (pen.roundRect) pen.roundRect(start, start, side, height, size / 9);
    else pen.rect(start, start, side, height);
    pen.fill();
  };
  pen.fillStyle = colour('background');
  pen.fillRect(0, 0, size, size);
  const { face, value, role } = look;
  if (face === Face.Exploded) slab('blast', side);
  else if (face === Face.Hidden) slab('faint', side);
  else if (face === Face.Open) slab(role === Role.Clue ? 'clue' : 'open', side);
  else if (isSunk) {
    slab('open', side);
    pen.globalAlpha = 0.45;
    slab('covered', side);
  } else {
    slab('covered-lip', side);
    slab('covered', side - Math.max(1, Math.round(size / 16)));
    if (face === Face.Covered && value !== undefined && role === Role.None) {
      pen.globalAlpha = Math.min(0.85, value / 80);
      slab('risk', side);
    }
  }
  pen.globalAlpha = 1;
}

function fill(pen: Pen, path: string, colour: string): void {
  pen.fillStyle = colour;
  pen.fill(new Path2D(path));
}

function stroke(pen: Pen, path: string, width: number, colour: string): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke(new Path2D(path));
}

function circle(radius: number, x = 0, y = 0): string {
  const half = `a${radius} ${radius} 0 1 0`;
  return `M${x - radius} ${y}${half} ${2 * radius} 0${half} ${-2 * radius} 0z`;
}

function write(pen: Pen, text: string, size: number, colour: string, weight = 700): void {
  pen.font = font(size, weight);
  pen.fillStyle = colour;
  pen.textAlign = 'center';
  // Half the height of Inter's digits.
  pen.fillText(text, 0, size * 0.36);
}

/** Small and plain, so that odds are never taken for a cell's number. */
function drawOdds(pen: Pen, percent: number, size: number, colour: string): void {
  const hasRoom = size >= 30 * devicePixelRatio;
  write(pen, hasRoom ? `${percent}%` : String(percent), hasRoom ? 31 : 42, colour, 550);
}

function drawGuessWithOdds(pen: Pen, percent: number, colour: Palette): void {
  pen.scale(1.2, 1.1);
  drawPlate(pen, BUBBLE, colour('guess'), INK);
  pen.scale(1 / 1.2, 1 / 1.1);
  write(pen, `${percent}?`, 33, INK);
}

function drawStart(pen: Pen, colour: Palette): void {
  stroke(pen, circle(22, 0, -2), 7, colour('text'));
  fill(pen, circle(8, 0, -2), colour('text'));
}

function drawFlag(pen: Pen, colour: Palette): void {
  fill(pen, 'M-12-31L29-14-12 4z', colour('cloth'));
  stroke(pen, 'M-14-29V25M-24 26H6', 7, colour('text'));
}

function drawCross(pen: Pen, colour: Palette): void {
  const cross = 'M-28-30L28 26M28-30L-28 26';
  stroke(pen, cross, 15, colour('open'));
  stroke(pen, cross, 8, colour('bad'));
}

function drawMine(pen: Pen, body: string, glint: string): void {
  stroke(pen, SPIKES, 7, body);
  fill(pen, circle(22), body);
  fill(pen, circle(5.5, -7, -7), glint);
}

function drawRing(pen: Pen, role: Role, colour: Palette): void {
  if (role === Role.Support) pen.setLineDash([9, 11.4]);
  stroke(pen, circle(39), role === Role.Clue ? 7 : 5, colour('clue-ring'));
}

/** A number that cannot be met has a jagged ring. */
function drawBreak(pen: Pen, colour: Palette): void {
  const corners = Array.from({ length: 24 }, (_, corner) => {
    const [angle, reach] = [(corner * Math.PI) / 12, corner % 2 ? 35 : 45];
    return `${reach * Math.cos(angle)} ${reach * Math.sin(angle)}`;
  });
  stroke(pen, `M${corners.join('L')}z`, 6, colour('bad'));
}

/** What is only supposed has the badge's shape, dashed and with no colour. */
function drawSupposed(pen: Pen, face: Face, colour: Palette): void {
  const [isSafe, ink] = [face === Face.SupposedSafe, colour('text')];
  pen.translate(0, -2);
  pen.setLineDash([7, 10]);
  stroke(pen, isSafe ? circle(31) : DIAMOND, 4.5, ink);
  pen.setLineDash([]);
  if (isSafe) {
    stroke(pen, TICK, 7, ink);
  } else {
    pen.scale(0.54, 0.54);
    drawMine(pen, ink, ink);
  }
}

function drawPlate(pen: Pen, path: string, colour: string, rim = WHITE): void {
  stroke(pen, path, 8, rim);
  fill(pen, path, colour);
}

/** Safe is a disc with a tick, a mine is a diamond, and a guess is a square that asks. */
function drawBadge(pen: Pen, role: Role, colour: Palette): void {
  pen.translate(0, -2);
  if (role === Role.Safe) {
    drawPlate(pen, circle(30), colour('safe'));
    stroke(pen, TICK, 8, WHITE);
  } else if (role === Role.Mine) {
    drawPlate(pen, DIAMOND, colour('danger'));
    pen.scale(0.54, 0.54);
    drawMine(pen, WHITE, WHITE);
  } else if (role === Role.Guess) {
    drawPlate(pen, BUBBLE, colour('guess'), INK);
    write(pen, '?', 50, INK);
  } else drawRing(pen, role, colour);
}
