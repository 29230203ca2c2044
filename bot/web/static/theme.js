// Light or dark: Telegram's colours inside Telegram, the system's choice elsewhere.

import { launchTheme, on } from "./telegram.js";

const VARIABLES = {
  bg_color: "--page",
  text_color: "--text",
  hint_color: "--hint",
  link_color: "--link",
  button_color: "--accent",
  button_text_color: "--on-accent",
};
const root = document.documentElement;
const isColour = (text) => /^#[0-9a-f]{6}$/i.test(text);

function isDark(colour) {
  const [red, green, blue] = colour.match(/\w\w/g).map((pair) => parseInt(pair, 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue < 128;
}

export function followTheme() {
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  let theme = launchTheme;
  function apply() {
    for (const [name, variable] of Object.entries(VARIABLES)) {
      root.style.setProperty(variable, isColour(theme?.[name]) ? theme[name] : "");
    }
    root.classList.toggle("dark", isColour(theme?.bg_color) ? isDark(theme.bg_color) : systemDark.matches);
  }
  systemDark.addEventListener("change", apply);
  on("theme_changed", (event) => {
    theme = event?.theme_params;
    apply();
  });
  apply();
}
