import type { VNode } from 'preact';
import { reviewLink } from '../library/open';
import type { Overview, StyleBest } from '../wasm/mines_web_library';

export function Headline({ overview }: { overview: Overview }): VNode | null {
  if (overview.headline.length === 0) return null;
  return (
    <dl class="card headline">
      {overview.headline.map(({ label, value }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Records({ overview }: { overview: Overview }): VNode {
  return (
    <section class="card records">
      <h2>Records</h2>
      <p class="caption">{overview.records_text}</p>
      {overview.records.length > 0 && (
        <table>
          <thead>
            <tr>
              <th scope="col">Board</th>
              <th scope="col">Time</th>
              <th scope="col">3BV/s</th>
              <th scope="col">Streak</th>
            </tr>
          </thead>
          <tbody>
            {overview.records.map(({ size, deal, wins, time, speed, streak, key }) => (
              <tr key={size + deal}>
                <th scope="row">
                  {size}
                  <small>
                    <span>{deal},</span> <span>{wins}</span>
                  </small>
                </th>
                <td>{key ? <a href={reviewLink(key)}>{time}</a> : time}</td>
                <td>{speed}</td>
                <td>{streak}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {overview.terms.map(([term, meaning]) => (
        <p key={term} class="caption">
          <b>{term}:</b> {meaning}
        </p>
      ))}
      {overview.styles.length > 0 && <Styles overview={overview} />}
    </section>
  );
}

function Styles({ overview }: { overview: Overview }): VNode {
  return (
    <details class="styles">
      <summary class="caption">With flags and without</summary>
      <p class="caption">{overview.styles_text}</p>
      <table>
        <thead>
          <tr>
            <th scope="col">Board</th>
            <th scope="col">Flags</th>
            <th scope="col">No flags</th>
          </tr>
        </thead>
        <tbody>
          {overview.styles.map(({ size, deal, flags, no_flags: noFlags }) => (
            <tr key={size + deal}>
              <th scope="row">
                {size}
                <small>{deal}</small>
              </th>
              <Best best={flags} />
              <Best best={noFlags} />
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

function Best({ best }: { best: StyleBest | undefined }): VNode {
  if (!best) return <td>-</td>;
  return (
    <td>
      <a href={reviewLink(best.key)}>{best.time}</a>
      <small>{best.speed}</small>
    </td>
  );
}
