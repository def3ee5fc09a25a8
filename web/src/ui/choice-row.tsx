import type { VNode } from 'preact';
import { useId } from 'preact/hooks';

interface Props<T> {
  label: string;
  /** One line that explains the present choice. */
  help?: string;
  choices: readonly { value: T; label: string }[];
  value: T;
  onChange: (value: T) => void;
}

/** A few choices side by side, of which one holds. */
export function ChoiceRow<T>({ label, help, choices, value, onChange }: Props<T>): VNode {
  const id = useId();
  return (
    <div class="choice-row" role="radiogroup" aria-labelledby={id}>
      <span id={id}>{label}</span>
      <div class="choices">
        {choices.map((choice) => (
          <label key={choice.label}>
            <input
              type="radio"
              name={id}
              checked={choice.value === value}
              onChange={() => onChange(choice.value)}
            />
            <span>{choice.label}</span>
          </label>
        ))}
      </div>
      {help && <small>{help}</small>}
    </div>
  );
}
