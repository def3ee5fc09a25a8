import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon, type IconName } from './icon';

export interface MenuItem {
  label: string;
  icon?: IconName;
  /** Quiet text at the right, such as a key or a grade. */
  detail?: string;
  /** Makes the item one that is on or off. */
  checked?: boolean;
  onSelect: () => void;
}

interface Props {
  /** The button's name. */
  label?: string;
  /** Shown on the button, in place of three dots. */
  text?: string;
  /** The button's name, where its text alone would not say enough. */
  name?: string;
  items: (MenuItem | false)[];
}

const MARGIN = 8;

/** The rarer actions, behind one button. */
export function Menu({ label = 'More', text, name, items }: Props): VNode {
  const [isOpen, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);

  function close(): void {
    setOpen(false);
    button.current?.focus();
  }

  useLayoutEffect(() => {
    if (!list.current || !button.current || !isOpen) return undefined;
    place(list.current, button.current.getBoundingClientRect());
    list.current.querySelector('button')?.focus();
    const dismiss = (): void => setOpen(false);
    addEventListener('resize', dismiss);
    return () => removeEventListener('resize', dismiss);
  }, [isOpen]);

  function onKeyDown(event: KeyboardEvent): void {
    const entries = [...(list.current?.querySelectorAll('button') ?? [])];
    const at = entries.indexOf(event.target as HTMLButtonElement);
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (to !== undefined) entries.at(to % entries.length)?.focus();
    else if (event.key === 'Escape' || event.key === 'Tab') close();
    else return;
    event.preventDefault();
  }

  return (
    <>
      <button
        ref={button}
        type="button"
        class={text ? 'button quiet' : 'button quiet square'}
        aria-label={text ? name : label}
        aria-haspopup="menu"
        aria-expanded={isOpen}
        onClick={() => setOpen(true)}
      >
        {text}
        <Icon name={text ? 'down' : 'more'} />
      </button>
      {/* The tap that closes the menu lands here, and so can never dig. */}
      {isOpen && <div class="backdrop" aria-hidden="true" onClick={close} />}
      {isOpen && (
        <div ref={list} class="menu" role="menu" aria-label={label} onKeyDown={onKeyDown}>
          {items.map((item) => item && <Entry key={item.label} item={item} close={close} />)}
        </div>
      )}
    </>
  );
}

function Entry({ item, close }: { item: MenuItem; close: () => void }): VNode {
  const icon = item.checked ? 'tick' : item.icon;
  const role =
    item.checked === undefined
      ? ({ role: 'menuitem' } as const)
      : ({ role: 'menuitemcheckbox', 'aria-checked': item.checked } as const);
  function select(): void {
    close();
    item.onSelect();
  }
  return (
    <button type="button" tabIndex={-1} onClick={select} {...role}>
      {icon ? <Icon name={icon} /> : <span class="icon" />}
      {item.label}
      {item.detail && <small>{item.detail}</small>}
    </button>
  );
}

/** Under the button or else above it, and always inside the window. */
function place(list: HTMLElement, button: DOMRect): void {
  const { offsetWidth: width, offsetHeight: height } = list;
  const left = button.left + width + MARGIN <= innerWidth ? button.left : button.right - width;
  const top = button.bottom + height + MARGIN <= innerHeight ? button.bottom : button.top - height;
  list.style.left = `${Math.max(left, MARGIN)}px`;
  list.style.top = `${Math.max(top, MARGIN)}px`;
}
