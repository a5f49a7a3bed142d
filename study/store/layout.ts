// Paths inside a data folder, with forward slashes. Every part is made from numbers, never from anyone's text.
const padded = (number: number): string => String(number).padStart(3, "0");

export const GROUP_ID = /^g\d{3}$/;
export const TRIAL_ID = /^g\d{3}-t\d{3,5}-a\d{1,4}$/;

export const groupId = (number: number): string => `g${padded(number)}`;
export const trialId = (group: string, trial: number, attempt: number): string =>
  `${group}-t${padded(trial)}-a${attempt}`;

export const headerPath = (group: string): string => `groups/${group}/group.json`;
export const journalPath = (group: string): string => `groups/${group}/journal.jsonl`;
export const recordingPath = (trial: string): string => `groups/${trial.slice(0, 4)}/${trial}.mcap`;
