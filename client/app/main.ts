/// <reference types="vite/client" />
import "@fontsource-variable/inter";
import "./style/base.css";
import "./style/landing.css";
import "./style/play.css";
import "./style/reading.css";
import { pickGame } from "../../gamekit/game.ts";
import { button, el } from "./dom.ts";
import { enter, followHistory, loadShell } from "./landing/entry.ts";
import { gameForm, joinForm } from "./landing/forms.ts";
import { landing, playable } from "./landing/landing.ts";
import { explain, Server } from "./server.ts";

async function open(): Promise<void> {
  const server = await Server.open();
  const { link } = server;
  if (link.has("study")) {
    const [{ Shell }, { takePart }] = await Promise.all([loadShell(), import("./study/index.ts")]);
    return takePart(new Shell(server));
  }
  if (link.has("check")) {
    const [{ Shell }, { checkPage }] = await Promise.all([loadShell(), import("./check/index.ts")]);
    return checkPage(new Shell(server));
  }
  followHistory();
  const [code, game, start] = [link.get("room"), link.get("game"), link.get("start")];
  const kept = code && (await server.resume(code));
  if (kept) return enter(server, kept);
  landing(server);
  if (code) await joinForm(server, code, start);
  else if (game) await gameForm(server, pickGame(playable(server), game.toLowerCase()), start);
}

function showProblem(error: unknown): void {
  const actions = el(
    "div",
    { className: "actions" },
    button("Try again", () => location.reload(), "primary"),
    button("See the games", () => location.assign("./")),
  );
  document.body.replaceChildren(
    el(
      "main",
      { className: "landing" },
      el("h1", {}, "Lagroom"),
      el("p", { className: "problem", role: "alert" }, explain(error)),
      actions,
    ),
  );
}

open().catch(showProblem);
