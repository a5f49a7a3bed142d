import { GAMES } from "../../rooms/index.ts";
import { startPage } from "./page.ts";

startPage(GAMES);
