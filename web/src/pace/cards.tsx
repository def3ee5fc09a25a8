// What bears the coach's finding out. Each figure links to a moment of a game that shows it.

import type { VNode } from 'preact';
import { Still } from '../board/still';
import { reviewLink } from '../library/open';
import type { Cited, PaceAdvice } from '../wasm/mines_web_library';

interface Props {
  advice: PaceAdvice;
}

const linkTo = ({ key, click }: Cited): string => reviewLink(key, click);

export function Moments({ advice: { moments, moments_text } }: Props): VNode | null {
  if (moments.length === 0) return null;
  return (
    <section class="card moments">
      <h2>The slowest moments</h2>
      <p class="caption">{moments_text}</p>
      <ol aria-label="The slowest moments">
        {moments.map(({ cited, picture, label, title, text }) => (
          <li key={linkTo(cited)}>
            <a href={linkTo(cited)}>
              <Still picture={picture} label={label} />
              <b>{title}</b>
              <small>{text}</small>
            </a>
          </li>
        ))}
      </ol>
    </section>
  );
}

export function Costs({ advice: { costs, costs_text } }: Props): VNode | null {
  if (costs.length === 0) return null;
  return (
    <section class="card records costs">
      <h2>Where the time went</h2>
      <p class="caption">{costs_text}</p>
      <table>
        <thead>
          <tr>
            <th scope="col">Technique</th>
            <th scope="col">Typical pause</th>
            <th scope="col">Usual pace</th>
            <th scope="col">Hesitation a game</th>
          </tr>
        </thead>
        <tbody>
          {costs.map(({ title, moves, pause, usual, lost, is_named, slowest }) => (
            <tr key={title} class={is_named ? 'named' : undefined}>
              <th scope="row">
                {slowest ? <a href={linkTo(slowest)}>{title}</a> : title}
                <small>{moves}</small>
              </th>
              <td>{pause}</td>
              <td>{usual}</td>
              <td>{lost}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="caption">A technique's link opens its slowest move.</p>
    </section>
  );
}

export function Clicks({ advice: { clicks_text, wastes } }: Props): VNode | null {
  if (!clicks_text) return null;
  return (
    <section class="card">
      <h2>Where the clicks went</h2>
      <p class="caption">{clicks_text}</p>
      {wastes.length > 0 && (
        <>
          <ul class="causes" aria-label="Where the clicks went">
            {wastes.map(({ title, meaning, count, cited }) => (
              <li key={title}>
                <a href={linkTo(cited)}>{title}</a>
                <b>{count}</b>
                <small>{meaning}</small>
              </li>
            ))}
          </ul>
          <p class="caption">Each link opens one such click.</p>
        </>
      )}
    </section>
  );
}
