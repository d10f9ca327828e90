// Starting the app, and what holds on every screen.

/** @type {Catalogue} */
let catalogue;

/** @param {ScreenState} state */
function drawContent(state) {
  switch (state.screen) {
    case "new":
      return new NewGameForm(state).restore();
    case "paste":
      return drawPaste(state);
    case "check":
      return drawCheck(state);
    case "review":
      return drawReview(state);
    case "play":
      return drawPlay(state);
    case "conflict":
      return drawConflict(state);
    default:
      return drawHome();
  }
}

/** An entry of the history with no state is an address that someone has opened. */
function followHistory() {
  /** @type {ScreenState | null} */
  const state = states.get(history.state?.key) ?? history.state;
  if (state) return drawScreen(state);
  current = { screen: "home" };
  stopWork();
  return location.hash.length > 1 ? openAddress() : openScreen(current, true);
}

/** @param {DragEvent} event @param {boolean} isOver */
function onDrag(event, isOver) {
  const hasFiles = Boolean(event.dataTransfer?.types.includes("Files"));
  if (hasFiles) event.preventDefault();
  document.body.classList.toggle("dropping", hasFiles && isOver);
}

// Every refusal that no screen has a place for ends here.
addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  if (reason instanceof Refusal) event.preventDefault();
  notify(reason?.message ?? String(reason), { help: reason?.help, isAlarm: true });
});

async function startApp() {
  catalogue = await library.ask("catalogue").catch((cause) => {
    byId("loading").remove();
    const help = `It needs WebAssembly and workers, as in Chrome, Firefox or Safari of 2023 or later. (${cause.message})`;
    throw new Refusal("This browser cannot run the app.", help);
  });
  document.head.append(element("style", catalogue.palette));
  byId("leave").onclick = goBack;
  byId("view").addEventListener("pointerdown", dismissNotices);
  addEventListener("popstate", followHistory);
  addEventListener("dragover", (event) => onDrag(event, true));
  addEventListener("dragleave", (event) => onDrag(event, false));
  addEventListener("drop", (event) => {
    onDrag(event, false);
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length) openFiles(files);
  });
  await followHistory();
  performance.mark("ready");
}

startApp();
