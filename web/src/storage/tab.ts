// What this tab alone remembers, also through a reload. Results are never here: they are in the log.

/** Stands in where the browser refuses storage. */
const memory = new Map<string, string>();

export function keep(name: string, value: unknown): void {
  const text = JSON.stringify(value);
  memory.set(name, text);
  try {
    sessionStorage.setItem(`proteus-mines ${name}`, text);
  } catch {
    // Only a reload will miss it.
  }
}

export function recall<T>(name: string): T | undefined {
  try {
    return JSON.parse(memory.get(name) ?? sessionStorage.getItem(`proteus-mines ${name}`) ?? '');
  } catch {
    return undefined;
  }
}
