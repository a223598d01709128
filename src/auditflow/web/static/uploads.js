// Dropping filings on the page, and following their audits. The form works without this too.
"use strict";

const form = document.getElementById("drop");
const input = document.getElementById("files");
const notice = document.getElementById("sending");

form.addEventListener("submit", (event) => {
  const size = [...input.files].reduce((sum, file) => sum + file.size, 0);
  const limit = Number(form.dataset.limit);
  if (size > limit) event.preventDefault();
  notice.textContent =
    size > limit ? `That is more than the limit of ${limit / 1e6} MB at once. Send less.` : "Sending…";
});

document.addEventListener("dragover", (event) => {
  event.preventDefault();
  form.classList.add("over");
});
document.addEventListener("dragleave", () => form.classList.remove("over"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  form.classList.remove("over");
  if ([...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
    notice.textContent = "A folder cannot be sent. Zip it, or drop the files that are in it.";
  } else if (event.dataTransfer.files.length) {
    input.files = event.dataTransfer.files;
    form.requestSubmit();
  }
});

function replace(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  const focused = old.contains(document.activeElement) && document.activeElement.href;
  old.replaceWith(fresh);
  [...fresh.querySelectorAll("a")].find((link) => link.href === focused)?.focus();
}

async function follow() {
  const busy = () => Number(document.getElementById("live").dataset.busy);
  while (busy()) {
    await new Promise((resolve) => setTimeout(resolve, 700));
    const html = await (await fetch(location.href)).text();
    const page = new DOMParser().parseFromString(html, "text/html");
    for (const id of ["live", "audited"]) {
      replace(document.getElementById(id), page.querySelector(`#${id}`).cloneNode(true));
    }
    notice.textContent = busy() ? "" : "All uploads are finished.";
  }
}

follow().catch(() => {
  notice.textContent = "The app has stopped answering. Reload the page once it runs again.";
});
