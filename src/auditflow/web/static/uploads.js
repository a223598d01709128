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
  const focused = old.contains(document.activeElement) && document.activeElement;
  old.replaceWith(fresh);
  const isSame = (control) => (control.href || control.id) === (focused.href || focused.id);
  if (focused) [...fresh.querySelectorAll("a, button")].find(isSame)?.focus();
}

const following = document.getElementById("following");
const count = (name) => Number(document.getElementById("live").dataset[name]);

function say(text, isFault) {
  following.classList.toggle("error", isFault);
  if (following.textContent !== text) following.textContent = text;
}

// Returns what keeps the list from being brought up to date, if anything does.
async function refresh() {
  const stale = "The uploads below may be out of date.";
  try {
    // A sign-on proxy answers an expired session with a redirect to another site.
    const options = { redirect: "manual", signal: AbortSignal.timeout(20_000) };
    const reply = await fetch(location.href, options);
    if (reply.type === "opaqueredirect" || [401, 403].includes(reply.status)) {
      return `You are signed out; reload the page to sign in. ${stale}`;
    }
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    const parts = ["live", "audited"].map((id) => page.getElementById(id).cloneNode(true));
    for (const fresh of parts) replace(document.getElementById(fresh.id), fresh);
  } catch {
    return `The app is not answering; this page keeps trying. ${stale}`;
  }
}

async function follow() {
  let fault;
  while (count("busy")) {
    await new Promise((resolve) => setTimeout(resolve, fault ? 2000 : 700));
    fault = await refresh();
    const failed = count("failed") ? `, but ${count("failed")} could not be audited` : "";
    say(fault ?? (count("busy") ? "" : `All uploads are finished${failed}.`), Boolean(fault));
  }
}

follow();
