import type { RegisteredHandler } from "@colyseus/core";
import express, { type Router } from "express";
import type { Game } from "../../gamekit/game.ts";
import { consoleRoutes } from "./console/router.ts";
import { participantRoutes } from "./participants.ts";
import { STUDY_ROOM } from "../../schema/study.ts";
import { defineStudyRoom } from "./room.ts";
import type { Study } from "./study.ts";

/** What a server needs for a study, besides the page: its room, and its routes under `/study` and `/console`. */
export function mountStudy(
  study: Study,
  game: Game,
  datagrams = false,
): { rooms: Record<string, RegisteredHandler>; routes: Router } {
  return {
    rooms: { [STUDY_ROOM]: defineStudyRoom(game, datagrams) },
    routes: express
      .Router()
      .use("/study", participantRoutes(study))
      .use("/console", consoleRoutes({ data: study.folder.dir }, study)),
  };
}
