import { useEffect, useState } from 'preact/hooks';
import { trainer } from '../library/training';

/** What `ask` gives, asked again whenever the trainer knows more. The last answer stays meanwhile. */
export function useAsked<T>(ask: () => Promise<T>): T | Error | undefined {
  const [value, setValue] = useState<T | Error>();
  useEffect(() => {
    let newest = 0;
    async function refresh(): Promise<void> {
      const own = ++newest;
      const next = await ask().catch((error: Error) => error);
      if (own === newest) setValue(next);
    }
    // A tab that is left open overnight has other cards due in the morning.
    const onReturn = (): void => void (document.hidden || refresh());
    void refresh();
    const stop = trainer.onChange(refresh);
    document.addEventListener('visibilitychange', onReturn);
    return () => {
      newest++;
      stop();
      document.removeEventListener('visibilitychange', onReturn);
    };
  }, []);
  return value;
}
