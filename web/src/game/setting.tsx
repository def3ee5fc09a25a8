import type { VNode } from 'preact';
import { ChoiceRow } from '../ui/choice-row';
import type { Topic } from '../wasm/mines_web_game';
import { act, useGame } from '.';

export function Setting({ topic }: { topic: Topic }): VNode {
  const { label, choices, chosen, help } = useGame((game) => game.row(topic));
  return (
    <ChoiceRow
      label={label}
      help={help}
      choices={choices.map((choice, place) => ({ value: place, label: choice }))}
      value={chosen}
      onChange={(place) => act((game) => game.choose(topic, place))}
    />
  );
}
