// A list whose rows can be ticked: a box that ticks them all, and how many are.
"use strict";

for (const form of document.querySelectorAll("[data-ticks]")) {
  const all = form.querySelector("[data-all]");
  const boxes = [...form.querySelectorAll("tbody [type=checkbox]")];
  const show = () => {
    const ticked = boxes.filter((box) => box.checked).length;
    all.checked = ticked === boxes.length;
    all.indeterminate = ticked > 0 && !all.checked;
    for (const count of form.querySelectorAll("[data-count]")) count.textContent = `for ${ticked}`;
  };
  all.hidden = false;
  all.addEventListener("change", () => boxes.forEach((box) => (box.checked = all.checked)));
  form.addEventListener("change", show);
  addEventListener("pageshow", show); // going back restores the ticks
  // Enter would press the form's first button, which decides.
  form.elements.assignee?.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    form.querySelector("[value=assign]").click();
  });
}
