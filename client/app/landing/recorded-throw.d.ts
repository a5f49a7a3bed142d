// `scripts/throw/plugin.ts` makes this module.
declare module "virtual:recorded-throw" {
  const recorded: import("./recorded.ts").RecordedThrow;
  export default recorded;
}
