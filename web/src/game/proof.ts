// A proof that a worker has drawn whole, and the page turns through.

import { Command, type Screen } from '../wasm/mines_web_game';

export interface Proof {
  screens: Screen[];
  place: number;
}

/** The proof after one of its buttons, unless that closes it. */
export function turned(proof: Proof, command: Command): Proof | undefined {
  const place = proof.place + (command === Command.Why ? 1 : -1);
  return command !== Command.CloseProof && proof.screens[place] ? { ...proof, place } : undefined;
}
