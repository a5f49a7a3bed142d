import { InvalidArgumentError } from "commander";

export function whole(text: string): number {
  if (!/^-?\d+$/.test(text.trim())) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

/** An unset shell variable gives an empty path, which must not pass for an option that was left out. */
export function filePath(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It must be a file's path.");
  return text;
}

/** For an option that may be given several times. */
export function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** Libraries chat on standard output, where `--json` promises one value and nothing else. */
export function keepStdoutClean(): void {
  console.log = console.info = console.debug = console.error;
}
