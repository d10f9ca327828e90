// A site's first page. Its address, such as `#player=Ana`, narrows the games to one player's.

const choice = /** @type {HTMLSelectElement} */ (document.getElementById("player"));
const shown = /** @type {HTMLElement} */ (document.getElementById("shown"));
/** @type {HTMLElement[]} */
const games = [...document.querySelectorAll("li")];

function narrow() {
  const row = choice.selectedOptions[0].dataset.row;
  for (const game of games) {
    game.hidden = row !== undefined && !game.dataset.rows?.split(" ").includes(row);
  }
  const count = games.filter((game) => !game.hidden).length;
  shown.textContent = row === undefined ? "" : `${count} of ${games.length}`;
}

function readAddress() {
  choice.value = new URLSearchParams(location.hash.slice(1)).get("player") ?? "";
  if (choice.selectedIndex < 0) choice.selectedIndex = 0;
  narrow();
}

choice.onchange = () => {
  narrow();
  const hash = choice.value && `#player=${encodeURIComponent(choice.value)}`;
  history.replaceState(null, "", location.href.split("#")[0] + hash);
};
for (const name of document.querySelectorAll("th a")) {
  name.addEventListener("click", () => choice.closest("section")?.scrollIntoView());
}
addEventListener("hashchange", readAddress);
document.documentElement.classList.remove("unscripted");
readAddress();
