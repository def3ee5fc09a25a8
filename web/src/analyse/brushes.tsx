import type { VNode } from 'preact';

/** The sign that a tap paints, or `ask`, which paints nothing. */
export type Brush = string;

export const ASK = 'ask';
export const DIGITS = [...'012345678'];
const OTHERS: [brush: Brush, label: string, meaning: string][] = [
  [ASK, 'Ask', 'Ask about a cell, and change nothing'],
  ['.', 'Cover', 'Cover a cell again'],
  ['F', 'Flag', 'A flag, which may be wrong'],
  ['*', 'Mine', 'A cell that is known to be a mine'],
];

interface Props {
  brush: Brush;
  onChange: (brush: Brush) => void;
}

export function Brushes({ brush, onChange }: Props): VNode {
  const choice = (value: Brush, label: string, meaning?: string): VNode => (
    <label key={value} title={meaning}>
      <input type="radio" name="brush" checked={value === brush} onChange={() => onChange(value)} />
      <span>{label}</span>
    </label>
  );
  return (
    <div class="brushes" role="radiogroup" aria-label="Brush">
      <div class="choices digits">{DIGITS.map((digit) => choice(digit, digit))}</div>
      <div class="choices others">{OTHERS.map((other) => choice(...other))}</div>
    </div>
  );
}
