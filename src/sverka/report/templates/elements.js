"use strict";
// Words from documents only ever become text nodes, so no markup in them has any effect.
const view = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const toast = byId("toast");

/** An element, such as `h("p.hint", {title}, "words")`. Empty children are left out. */
function h(tag, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.className = classes.join(" ");
  const own = children[0]?.constructor === Object ? children.shift() : {};
  for (const [key, value] of Object.entries(own)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(key, value);
  }
  return fill(element, children);
}

function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

const button = (label, onclick, kind = "") =>
  h(`button.${kind}`, { type: "button", onclick }, label);
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const clip = (text, most) => (text.length > most ? `${text.slice(0, most)}…` : text);
const lineOf = (claim) => view.lines[claim.line];

/** A folded part whose content is made when it is first opened. */
function folded(title, make, isOpen = false) {
  const details = h("details", { open: isOpen }, h("summary", title));
  const unfold = () => details.children.length === 1 && details.append(h("div", make()));
  if (isOpen) unfold();
  else details.addEventListener("toggle", unfold);
  return details;
}

/** The first entries of a long list, with a button for more. */
function paged(entries, make, size = 40) {
  const list = h("div.list", entries.slice(0, size).map(make));
  const rest = entries.slice(size);
  if (rest.length) {
    const more = () => link.replaceWith(paged(rest, make, size * 2));
    const link = button(`Show more (${rest.length.toLocaleString("en")} left)`, more, "link");
    list.append(link);
  }
  return list;
}

/** What a claim says, and what is to stand there instead. */
function wording(claim) {
  const after = claim.tone !== "question" && claim.derived;
  // Of a formula, a reader first wants to know what it comes to.
  const changes =
    (!(claim.formula && after) && claim.changes) || (after ? [{ before: claim.value, after }] : []);
  if (!changes.length) return clip((!view.isCode && claim.value) || lineOf(claim), 200);
  return changes.map((change) =>
    h(
      "span.edit",
      change.before ? [h("del", clip(change.before, 600)), " → "] : "Add: ",
      h("ins", clip(change.after, 600) || "(removed)"),
    ),
  );
}

function showDialog(title, ...content) {
  const dialog = byId("dialog");
  const close = h("button.close", { "aria-label": "Close", onclick: () => dialog.close() }, "×");
  fill(dialog, h("header", h("h2", title), close), content).setAttribute("aria-label", title);
  if (!dialog.open) dialog.showModal();
  toast.hidden = true;
}
