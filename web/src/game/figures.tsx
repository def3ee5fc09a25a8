import type { VNode } from 'preact';

interface Props {
  figures: { name: string; value: string }[];
}

/** A row of numbers, each under its name. */
export function Figures({ figures }: Props): VNode {
  return (
    <dl class="figures">
      {figures.map(({ name, value }) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
