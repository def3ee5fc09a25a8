import { useLayoutEffect } from 'preact/hooks';

type Keys = Record<string, ((event: KeyboardEvent) => void) | false | undefined>;

/**
 * A screen's keys, by their lower-case names: `{ p: pause, f2: deal }`. They work with nothing
 * focused, but not while typing or in an open menu, and a held key acts once.
 */
export function useKeys(keys: Keys): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const action = keys[event.key.toLowerCase()];
      const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
      if (!action || !isPlain || event.defaultPrevented || isTaken(event.target)) return;
      event.preventDefault();
      action(event);
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  });
}

function isTaken(target: EventTarget | null): boolean {
  const typing = 'input:not([type=radio], [type=checkbox], [type=range]), textarea, select';
  return target instanceof Element && target.closest(`${typing}, [role=menu]`) !== null;
}
