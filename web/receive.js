// Opening a link. The library compares its game with those that this browser has seen.

/** @param {Received} received @param {boolean} replaces */
function addAsNewGame({ record, byLink }, replaces) {
  return openScreen({ screen: "play", game: newSavedGame(record, byLink, null) }, replaces);
}

/** With the known game that it is a version of, if there is one. @param {Input} input */
async function compareWithKnown(input) {
  const games = savedGames();
  const received = await library.ask("receive", { ...input, known: games });
  return { ...received, game: games.find(({ id }) => id === received.comparison?.id) };
}

/** @param {Input} input @param {boolean} replaces Whether the game takes the place of the current screen. */
async function receive(input, replaces) {
  const received = await compareWithKnown(input);
  const { record, comparison, game } = received;
  if (!comparison || !game) {
    await addAsNewGame(received, replaces);
    if (received.isUnderWay)
      notify("This game is new to this browser, so its earlier turns are taken on trust.");
  } else if (comparison.relation === "conflicts") {
    await openScreen({ screen: "conflict", record }, replaces);
  } else if (comparison.relation === "older") {
    await openScreen({ screen: "play", game }, replaces);
    const action = () => addAsNewGame(received, false);
    notify(comparison.message, {
      help: "This is the latest position.",
      action: ["Open it as another game", action],
    });
  } else {
    // With the same turns, the longer record has a further comment.
    const isNewer = comparison.relation === "continues" || record.length > game.record.length;
    await openScreen(
      { screen: "play", game: isNewer ? changedGame(game, { record }) : game },
      replaces,
    );
  }
}

/** The game may have gone on since the link was opened, so they are compared each time. @param {ConflictState} state */
async function drawConflict(state) {
  const input = textInput(state.record);
  const received = await compareWithKnown(input);
  const { comparison, game } = received;
  if (!game || comparison?.relation !== "conflicts") return receive(input, true);
  onstorage = () => drawScreen(current);
  byId("view").append(template("conflict-screen"));
  byId("conflict").textContent = comparison.message;
  /** @param {string[]} version */
  const orNothing = (version) => (version.length ? version : ["nothing here"]);
  fillList(byId("known-version"), orNothing(comparison.known));
  fillList(byId("linked-version"), orNothing(comparison.linked));
  byId("keep-known").onclick = () => openScreen({ screen: "play", game }, true);
  byId("accept-linked").onclick = () =>
    openScreen({ screen: "play", game: changedGame(game, { record: received.record }) }, true);
  byId("keep-both").onclick = () => addAsNewGame(received, true);
}

/** Opens the game in the page's address, or says why there is none. */
async function openAddress() {
  const input = textInput(`link${location.hash}`, "the link");
  const listing = await library.ask("list", input);
  if (listing.linked) return receive(textInput(listing.linked), true);
  /** @type {Verdict} */
  const { view, reports } = await library.ask("check", input);
  if (view) return openScreen({ screen: "check", input, listing }, true);
  await openScreen({ screen: "home" }, true);
  const [{ code, message, help }] = reports.filter(({ severity }) => severity === "error");
  if (code !== "no-game") notify(message, { help, isAlarm: true });
  else
    notify("This link holds no game.", {
      help: "It may be cut short: copy the whole link.",
      isAlarm: true,
    });
}
