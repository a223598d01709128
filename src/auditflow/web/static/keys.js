// Keyboard shortcuts. An element names its key in aria-keyshortcuts; j and k move along a list,
// and x ticks the row.
"use strict";

function move(step) {
  const rows = [...document.querySelectorAll("[data-row]")];
  const current = document.activeElement.closest("tr")?.querySelector("[data-row]");
  rows[Math.max(0, Math.min(rows.length - 1, rows.indexOf(current) + step))]?.focus();
}

function press(element) {
  if (element.matches("a, button")) {
    element.click();
  } else if (element.type === "radio") {
    element.checked = true;
    element.form.elements.note.focus();
  } else {
    element.focus();
  }
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("select, textarea, input:not([type=radio], [type=checkbox], [type=file])")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  if (event.key === "x") event.target.closest("tr")?.querySelector("[type=checkbox]")?.click();
  const element = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  const step = { j: 1, k: -1 }[event.key];
  if (!element && !step) return;
  event.preventDefault();
  if (element) press(element);
  else move(step);
});
