// The mine total, and the two forms that take the panel for a moment.

import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button } from '../ui/button';
import { Icon } from '../ui/icon';
import type { SketchView } from '../wasm/mines_web_library';

interface TotalProps {
  view: SketchView;
  /** The words blame it. */
  isLit: boolean;
  onChange: (mines: number) => void;
}

export function Total({ view, isLit, onChange }: TotalProps): VNode {
  // What is typed may be no total yet, and must not be overwritten meanwhile.
  const [typed, setTyped] = useState<string>();
  useLayoutEffect(() => {
    if (Number(typed) !== view.mines) setTyped(undefined);
  }, [view.mines]);
  return (
    <label class={isLit ? 'total counter lit' : 'total counter'} title="Mines in all">
      <Icon name="mine" />
      <input
        type="number"
        inputMode="numeric"
        aria-label="Mines in all"
        min={0}
        max={view.tiles.length}
        value={typed ?? view.mines}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onInput={({ currentTarget: { value } }) => {
          setTyped(value);
          if (value !== '') onChange(Number(value));
        }}
        onBlur={() => setTyped(undefined)}
      />
    </label>
  );
}

interface FormProps {
  view: SketchView;
  onSubmit: (field: (name: string) => string) => void;
  onCancel: () => void;
}

export function SizeForm(props: FormProps): VNode {
  const { width, height } = props.view.screen.picture;
  const fields = Object.entries({ Width: width, Height: height, Mines: props.view.mines });
  return (
    <Form {...props} action="Set the size">
      <div class="fields">
        {fields.map(([name, value]) => (
          <label key={name} class="field">
            {name}
            <input name={name} type="number" inputMode="numeric" defaultValue={value} />
          </label>
        ))}
      </div>
    </Form>
  );
}

export function TextForm(props: FormProps): VNode {
  return (
    <Form {...props} action="Open">
      <label class="field">
        A row on each line: . is covered, F a flag and * a mine. A first line such as 9x9x10 gives
        the size and the mines.
        <textarea
          name="text"
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          defaultValue={props.view.text}
        />
      </label>
    </Form>
  );
}

function Form(props: FormProps & { action: string; children: ComponentChildren }): VNode {
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    const first = form.current?.querySelector<HTMLInputElement>('input, textarea');
    first?.focus();
    first?.select();
  }, []);
  function submit(event: Event): void {
    event.preventDefault();
    const data = new FormData(form.current ?? undefined);
    props.onSubmit((name) => String(data.get(name)));
  }
  return (
    <form
      ref={form}
      class="sketch-form"
      noValidate
      onSubmit={submit}
      onKeyDown={({ key }) => key === 'Escape' && props.onCancel()}
    >
      {props.children}
      <div class="actions">
        <Button onClick={props.onCancel}>Cancel</Button>
        <Button kind="primary" type="submit">
          {props.action}
        </Button>
      </div>
    </form>
  );
}
