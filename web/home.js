// The first screen, with the list of games.

/** @param {SavedGame} game */
function gameRow(game) {
  const { title = "A game of Chinese checkers", headline = "", isDue } = game;
  const day = new Date(game.changed).toLocaleDateString(undefined, { dateStyle: "medium" });
  const words = [
    element("b", [element("bdi", title)]),
    element("small", sentence(headline)),
    element("small", [
      isDue ? element("span", "Your move · ", { className: "due" }) : "",
      `${game.byLink ? "By link" : "On this device"} · ${day}`,
    ]),
  ];
  const onDelete = () => {
    if (!confirm(`Delete “${title}” from this browser?`)) return;
    deleteGame(game.id);
    drawGames();
    all("h1")[0].focus();
  };
  return element("li", [
    element("button", words, {
      className: "open",
      onclick: () => openScreen({ screen: "play", game }),
    }),
    element("button", "Delete", {
      className: "delete",
      ariaLabel: `Delete ${title}`,
      onclick: onDelete,
    }),
  ]);
}

function drawGames() {
  const games = savedGames();
  byId("no-games").hidden = games.length > 0;
  byId("games").replaceChildren(...games.map(gameRow));
}

function drawHome() {
  byId("view").append(template("home-screen"));
  byId("new-game").onclick = () => openScreen({ screen: "new" });
  byId("check-game").onclick = () => openScreen({ screen: "paste" });
  onstorage = drawGames;
  reportDamagedGames();
  drawGames();
}
