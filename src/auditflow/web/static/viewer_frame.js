// The one script in a filing's frame. It can only exchange messages with the viewer around it.
"use strict";

const tell = (message) => parent.postMessage(message, "*"); // a sandboxed page has no origin to name
const isSeen = (tag) => tag.getClientRects().length && getComputedStyle(tag).visibility === "visible";
let current = null;

function highlight(tag) {
  current?.removeAttribute("aria-current");
  current = tag;
  current?.setAttribute("aria-current", "true");
}

function choose(mark, byKey) {
  const tags = [mark.dataset.tag];
  for (let outer = mark; (outer = outer.parentElement.closest("ix-tag[role]")); ) tags.push(outer.dataset.tag);
  highlight(mark);
  tell({ tags, byKey });
}

addEventListener("click", (event) => {
  const mark = event.target.closest("ix-tag[data-mark]");
  const link = event.target.closest("a[data-document]");
  if (link) {
    event.preventDefault();
    tell({ document: link.dataset.document, hash: link.hash });
  } else if (mark) {
    choose(mark, false);
  }
});

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (["Enter", " "].includes(event.key) && event.target.matches("ix-tag[data-mark]")) {
    event.preventDefault();
    choose(event.target, true);
  } else if (["n", "p", "Escape"].includes(event.key)) {
    tell({ key: event.key });
  }
});

addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  if (data.tag) {
    highlight([...document.querySelectorAll(`ix-tag[data-tag="${Number(data.tag)}"]`)].find(isSeen));
    const isTall = current && current.getBoundingClientRect().height > innerHeight;
    if (current) scrollTo(0, scrollY); // so that as much as possible of its row's label stays in sight
    current?.scrollIntoView({ block: isTall ? "start" : "center" });
  } else if (data.hash) {
    location.replace(data.hash);
  } else if (data.focus) {
    current?.focus();
  } else {
    highlight(null);
  }
});

// On a phone, the panel that opens would otherwise cover the number that opened it.
let height = innerHeight;
addEventListener("resize", () => {
  const bottom = current?.getBoundingClientRect().bottom;
  if (bottom > innerHeight && bottom <= height) current.scrollIntoView({ block: "center" });
  height = innerHeight;
});

addEventListener("load", () => {
  const unseen = [...document.querySelectorAll("ix-tag[data-tag]")].filter((tag) => !isSeen(tag));
  tell({ unseen: unseen.map((tag) => [tag.dataset.tag, tag.textContent.trim().slice(0, 60)]) });
});
