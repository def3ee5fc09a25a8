import type { VNode } from 'preact';
import { TimesChart } from '../games/charts';
import { LinkButton } from '../ui/button';
import { Page } from '../ui/page';
import type { Plot, TrainOverview } from '../wasm/mines_web_library';
import '../games/games.css';

const TICK = 100;

export function Rated({ rating: { value, label, text, points } }: TrainOverview): VNode {
  const plot = points.length > 1 ? plotOf(points) : undefined;
  const caption = plot
    ? 'The ring marks your highest.'
    : 'After two puzzles, this will show how your rating moves.';
  return (
    <Page title="Rated puzzles" parent="#/train">
      <section class="card snug">
        {value !== undefined && (
          <div>
            <small>Your rating</small>
            <b class="score">{label}</b>
          </div>
        )}
        <p>{text}</p>
        <LinkButton kind="primary" href="#/train/rated/run">
          Solve puzzles
        </LinkButton>
      </section>
      <TimesChart times={{ title: 'Your rating over time', plot, text: caption }} />
    </Page>
  );
}

function plotOf(points: TrainOverview['rating']['points']): Plot {
  const ratings = points.map(({ rating }) => Math.round(rating));
  const highest = Math.max(...ratings);
  const low = Math.floor(Math.min(...ratings) / TICK) * TICK;
  const high = Math.floor(highest / TICK + 1) * TICK;
  const days = points.map(({ date }) =>
    new Date(date).toLocaleDateString('en-GB', { day: 'numeric', month: 'short' }),
  );
  return {
    points: ratings.map((rating, place) => ({
      height: (rating - low) / (high - low),
      label: `${days[place]}: ${rating}`,
      stands_out: place === ratings.lastIndexOf(highest),
    })),
    ticks: [high, (high + low) / 2, low].map(String),
    ends: [days[0] ?? '', days.at(-1) ?? ''],
  };
}
