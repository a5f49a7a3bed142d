import type { PageGame } from "../../../gamekit/game.ts";
import { button, el } from "../dom.ts";
import { homeLink, type Server } from "../server.ts";
import { whyNoHeadset } from "../xr/support.ts";
import { comparison } from "./comparison.ts";
import { gameForm, joinForm } from "./forms.ts";

export const playable = ({ config, games }: Server): PageGame[] =>
  games.filter(({ name }) => Object.hasOwn(config.games, name));

function card(server: Server, game: PageGame): HTMLElement {
  const { title, sentence, paper = "", picture } = game;
  return el(
    "button",
    { className: "card", onclick: () => void gameForm(server, game) },
    picture ? el("img", { src: picture.href, alt: "" }) : el("div", { className: "blank" }),
    el("strong", {}, title),
    el("span", {}, sentence),
    el("small", {}, paper),
  );
}

export function landing(server: Server): void {
  const code = el("input", {
    className: "code",
    placeholder: "Room code",
    ariaLabel: "Code",
    required: true,
    maxLength: 500,
    autocomplete: "off",
  });
  const form = el("form", {}, code, el("button", {}, "Join a room"));
  form.onsubmit = (event) => {
    event.preventDefault();
    void joinForm(server, code.value);
  };
  const headset = el("p", { className: "headset" });
  const check = homeLink();
  check.searchParams.set("check", "");
  void whyNoHeadset().then((why) =>
    headset.append(
      why ?? "A headset is ready. Start a game, then press Enter VR.",
      " ",
      el("a", { href: check.href }, "Check this device"),
    ),
  );
  const games = playable(server).map((game) => card(server, game));
  document.body.replaceChildren(
    el(
      "main",
      { className: "landing" },
      el(
        "header",
        {},
        el(
          "div",
          {},
          el("h1", {}, "Lagroom"),
          el("p", {}, "Throw, carry and race together in VR, however bad the network."),
          button("See the difference in one throw", () => void comparison(server), "primary"),
        ),
        form,
      ),
      games.length > 0
        ? el("div", { className: "cards" }, ...games)
        : el(
            "p",
            { className: "problem" },
            "This server has no game to show. Give lagroomPage the same prefix as lagroomRooms, and each game a scene.",
          ),
      headset,
    ),
  );
}
