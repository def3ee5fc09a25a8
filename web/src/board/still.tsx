// A small picture of a board, which takes no input.

import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Picture } from '../wasm/mines_web_game';
import { drawGroups } from './groups';
import { watchLooks } from './mount';
import { createPainter } from './paint';
import { lookOf } from './state';
import { drawTile } from './tile';

const CELL = 30;

export function Still({ picture, label }: { picture: Picture; label: string }): VNode {
  const element = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const [canvas, life] = [element.current, new AbortController()];
    if (!canvas) return undefined;
    draw(canvas, picture);
    watchLooks(canvas, () => draw(canvas, picture), life.signal);
    return () => life.abort();
  }, [picture]);
  const style = { width: picture.width * CELL, height: picture.height * CELL };
  return <canvas ref={element} role="img" aria-label={label} style={style} />;
}

function draw(canvas: HTMLCanvasElement, picture: Picture): void {
  const size = Math.round(CELL * devicePixelRatio);
  Object.assign(canvas, { width: picture.width * size, height: picture.height * size });
  const [pen, { colour }] = [canvas.getContext('2d'), createPainter(canvas)];
  if (!pen) return;
  for (let index = 0; index < picture.width * picture.height; index++) {
    pen.save();
    pen.translate((index % picture.width) * size, Math.floor(index / picture.width) * size);
    drawTile(pen, size, lookOf(picture, index), false, colour);
    pen.restore();
  }
  const frame = { board: picture, view: canvas, isTurned: false, pixelRatio: devicePixelRatio };
  drawGroups({ frame, picture, pen, size, colour });
}
