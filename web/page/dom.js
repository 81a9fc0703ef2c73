// Builds the page's elements. Text only ever goes in as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} properties @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} text */
export const note = (text) => make("span", { className: "note" }, text);

/** Nothing, if it would be empty. @param {string} title @param {Node[]} rows @param {Node[]} tools */
export function section(title, rows, ...tools) {
  const heading = make("div", { className: "heading" }, make("h3", {}, title), ...tools);
  return rows.length ? [make("section", { ariaLabel: title }, heading, ...rows)] : [];
}

/** Radio buttons in a row.
 * @param {string} name @param {string[]} choices @param {(choice: string) => void} onChoice */
export function radios(name, choices, onChoice) {
  const inputs = choices.map((value) => make("input", { type: "radio", name, value, onchange: () => onChoice(value) }));
  const labels = inputs.map((input) => make("label", {}, input, make("span", {}, input.value)));
  return {
    element: make("div", { className: "switch", role: "radiogroup", ariaLabel: name }, ...labels),
    /** @param {string} choice */
    show: (choice) => inputs.forEach((input) => (input.checked = input.value === choice)),
  };
}

/** Shows a fault at the top of the page, until it is dismissed or the next one comes. @param {string} text */
export function warn(text) {
  const dismiss = make("button", { onclick: () => byId("notices").replaceChildren() }, "Dismiss");
  byId("notices").replaceChildren(make("p", {}, make("span", {}, text), dismiss));
}
