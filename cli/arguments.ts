import { InvalidArgumentError } from "commander";

export function whole(text: string): number {
  if (!/^-?\d+$/.test(text.trim())) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

/** For an option that may be given several times. */
export function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** Libraries chat on standard output, where `--json` promises one value and nothing else. */
export function keepStdoutClean(): void {
  console.log = console.info = console.debug = console.error;
}
