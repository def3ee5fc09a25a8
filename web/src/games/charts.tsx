// The charts. Rust gives every height, label and sentence; a sentence says what its chart shows.

import type { ComponentChildren, VNode } from 'preact';
import { LinkButton } from '../ui/button';
import type { Losses, Plot, Times, Wins } from '../wasm/mines_web_library';

const percent = (share: number): string => `${(share * 100).toFixed(2)}%`;

export function WinsChart({ wins: { plot, text } }: { wins: Wins }): VNode {
  return (
    <section class="card chart">
      <h2>Wins</h2>
      {plot && (
        <Axes plot={plot}>
          <div class="bars">
            {plot.points.map(({ height, label, stands_out }) => (
              <div key={label} title={label} class={stands_out ? 'unfinished' : undefined}>
                <span style={{ height: percent(height) }} />
              </div>
            ))}
          </div>
        </Axes>
      )}
      <p class="caption">{text}</p>
    </section>
  );
}

export function TimesChart({ times: { title, plot, text } }: { times: Times }): VNode {
  const dots = (plot?.points ?? []).map((point, place, all) => ({
    ...point,
    x: percent((place + 0.5) / all.length),
    y: percent(1 - point.height),
  }));
  return (
    <section class="card chart">
      <h2>{title}</h2>
      {plot && (
        <Axes plot={plot}>
          <svg class="dots" aria-hidden="true">
            {dots.slice(1).map(({ x, y }, place) => (
              <line key={x} x1={dots[place]?.x} y1={dots[place]?.y} x2={x} y2={y} />
            ))}
            {dots.map(({ x, y, label, stands_out }) => (
              <circle key={x} cx={x} cy={y} r={stands_out ? 5 : 3} class={stands_out ? 'best' : ''}>
                <title>{label}</title>
              </circle>
            ))}
          </svg>
        </Axes>
      )}
      <p class="caption">{text}</p>
    </section>
  );
}

function Axes({ plot, children }: { plot: Plot; children: ComponentChildren }): VNode {
  return (
    <div class="axes" role="img" aria-label={plot.points.map(({ label }) => label).join('; ')}>
      <div class="ticks">
        {plot.ticks.map((tick) => (
          <span key={tick}>{tick}</span>
        ))}
      </div>
      <div class="plot">{children}</div>
      <div class="ends">
        <span>{plot.ends[0]}</span>
        <span>{plot.ends[1]}</span>
      </div>
    </div>
  );
}

export function LossesChart({ losses: { causes, text, lesson } }: { losses: Losses }): VNode {
  return (
    <section class="card chart">
      <h2>Causes of loss</h2>
      {causes.length > 0 && (
        <ul class="causes">
          {causes.map(({ name, meaning, count, length, is_avoidable }) => (
            <li key={name}>
              <b>{name}</b>
              <b>{count}</b>
              <span class={is_avoidable ? 'avoidable' : ''} style={{ width: percent(length) }} />
              <small>{meaning}</small>
            </li>
          ))}
        </ul>
      )}
      {text && (
        <div class="advice">
          <p class={lesson ? '' : 'caption'}>{text}</p>
          {lesson && <LinkButton href={`#/train/${lesson}`}>Learn it</LinkButton>}
        </div>
      )}
    </section>
  );
}
