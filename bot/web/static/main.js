// Starts the page's parts, which then follow the state by themselves.

import { followAddress } from "./address.js";
import { get } from "./api.js";
import { startFilters } from "./filters.js";
import { startHeader } from "./header.js";
import { startLandscape } from "./landscape.js";
import { startMap } from "./map.js";
import { startPanel } from "./panel.js";
import { state, stepBack, watch } from "./state.js";
import { joinTelegram, on, post, supports } from "./telegram.js";
import { followTheme } from "./theme.js";
import { loadWords } from "./words.js";

function followBackKeys() {
  addEventListener("keydown", (event) => {
    // A dialog, a search box and a menu each have their own use for Escape.
    if (event.key === "Escape" && !state.landscape && !event.target.matches("input, select")) stepBack();
  });
  if (!supports("6.1")) return;
  const offer = () => post("web_app_setup_back_button", { is_visible: Boolean(state.place) });
  on("back_button_pressed", stepBack);
  watch(["place"], offer);
  offer();
}

async function start() {
  followTheme();
  joinTelegram();
  followAddress();
  const [setup, place] = await Promise.all([
    get("start"),
    state.place && get(`places/${state.place}`),
    loadWords(),
  ]);
  startHeader();
  startFilters();
  startMap(setup, place);
  startPanel();
  startLandscape();
  followBackKeys();
}

start();
