// Finding, making and copying from elements.

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} selector @param {ParentNode} within */
const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {string | (Node | string)[]} content
 * @param {Partial<HTMLElementTagNameMap[Name]>} [properties]
 */
function element(name, content, properties) {
  const made = document.createElement(name);
  Object.assign(made, properties);
  made.append(...[content].flat());
  return made;
}

/** Tells a screen reader. @param {string} words */
function speak(words) {
  byId("spoken").textContent = words;
}

/**
 * A page that was opened from a mail or a folder may be denied the clipboard.
 * @param {HTMLInputElement} source @param {HTMLElement} button
 */
async function copyText(source, button) {
  let done = true;
  try {
    await navigator.clipboard.writeText(source.value);
  } catch {
    source.select();
    done = document.execCommand("copy");
  }
  speak((button.textContent = done ? "Copied" : "Copy it by hand"));
}
