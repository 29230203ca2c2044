// A line that shows for a few seconds, and that screen readers announce.

const line = document.getElementById("toast");
let timer;

export function toast(text) {
  line.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => line.replaceChildren(), 6000);
}
