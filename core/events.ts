import { createNanoEvents } from "nanoevents";
import { callable, check } from "./check.ts";
import { oneOf, quote } from "./error.ts";

/** Ends what the call that returned it began. Calling it again does nothing. */
export type Undo = () => void;

/** Gathers what must be undone when an object is disposed of. */
export class Teardown {
  readonly #undos: Undo[] = [];

  add(...undos: Undo[]): void {
    this.#undos.push(...undos);
  }

  /** Undoes each thing once, the last first. */
  readonly run: Undo = () => {
    for (const undo of this.#undos.splice(0).reverse()) undo();
  };
}

type Listeners<Map> = { [Name in keyof Map]: (...args: never[]) => unknown };

/** Adds a listener, and returns the function that removes it. A name that is not one of the events throws. */
export type On<Map> = <Name extends keyof Map>(name: Name, listener: Map[Name]) => Undo;

/** The events of one object, which gives them to its users as `readonly on = this.events.on`. */
export class Events<Map extends Listeners<Map>> {
  readonly #emitter = createNanoEvents<Record<string, (...args: unknown[]) => void>>();
  readonly #owner: string;
  readonly #names: string[];

  /** `owner` names the object in errors. */
  constructor(owner: string, names: readonly (keyof Map & string)[]) {
    this.#owner = owner;
    this.#names = [...names];
  }

  readonly on: On<Map> = (name, listener) => {
    const known = oneOf(`${this.#owner} event`, name, this.#names);
    check(`listener for ${quote(name)}`, callable, listener);
    // The emitter removes by identity, so a function that is added twice needs two identities.
    return this.#emitter.on(known, (...args) => void listener(...(args as never[])));
  };

  emit<Name extends keyof Map & string>(name: Name, ...args: Parameters<Map[Name]>): void {
    this.#emitter.emit<string>(name, ...args);
  }

  /** Whether an event has any listeners. */
  heard(name: keyof Map & string): boolean {
    return (this.#emitter.events[name]?.length ?? 0) > 0;
  }

  /** Removes every listener. */
  clear(): void {
    this.#emitter.events = {};
  }
}
