/**
 * The packages that the page and the replay share with each game's bundle, so that a browser has one copy of each.
 * Their builds write each to `shared/NAME.js`.
 */
export const SHARED: Readonly<Record<string, string>> = {
  three: "three",
  "@colyseus/schema": "colyseus-schema",
  "@colyseus/sdk": "colyseus-sdk",
  "colyseus-lagroom/schema": "schema",
  "colyseus-lagroom/client": "client",
  "colyseus-lagroom/three": "lagroom-three",
};
