import type { GameStudy } from "../../api/server.ts";
import { race } from "./paper.ts";

export const study: GameStudy = {
  plans: "rooms/race/plans",
  fields: {
    meanLapS: { label: "Mean lap (s)", meaning: "The mean of all completed laps" },
    bestLapS: { label: "Best lap (s)", meaning: "The quickest completed lap" },
    departuresPerLap: { label: "Departures per lap", meaning: "How often a whole car left the road" },
    zigzagM: { label: "Zigzag (m)", meaning: "The RMS distance from the ideal line" },
    meanErrorM: { label: "Rival's error (m)", meaning: "How far a rival was drawn from where it truly was" },
    worstOwnErrorM: {
      label: "Own car's error (m)",
      meaning: "The furthest that one's own car was drawn from its true place",
    },
    collisions: { label: "Collisions", meaning: "Collisions between cars" },
    places: { label: "Place", meaning: "The finishing place" },
    seatMeanLapS: { label: "Mean lap (s)", meaning: "The mean of the seat's completed laps" },
    seatBestLapS: { label: "Best lap (s)", meaning: "The seat's quickest lap" },
    seatDeparturesPerLap: { label: "Departures per lap", meaning: "How often the seat's car left the road" },
    seatZigzagM: { label: "Zigzag (m)", meaning: "The seat's RMS distance from the ideal line" },
  },
  experiments: {
    race: { source: "Pantel and Wolf (2002)", results: race },
  },
  map: { caption: "Each driver's line, from above" },
};
