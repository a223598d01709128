// The viewer's panels, and its side of the messages with the filing's frame.
"use strict";

(() => {
  const $ = (selector) => document.querySelector(selector);
  const frame = $("#viewer iframe");
  const wide = matchMedia("(min-width: 56rem)");
  const tell = (message) => frame.contentWindow.postMessage(message, "*"); // it has no origin to name
  const chosen = () => $("#details > div")?.dataset ?? {};
  let asked = 0;
  let unseen = new Map();
  let repairs = null;

  function open(name) {
    name ??= wide.matches ? "findings" : null;
    for (const panel of document.querySelectorAll(".panel")) panel.hidden = panel.id !== name;
    for (const tab of document.querySelectorAll("[data-panel]")) tab.ariaExpanded = tab.dataset.panel === name;
  }

  function note(text, kind) {
    return Object.assign(document.createElement("p"), { className: kind, role: "alert", textContent: text });
  }

  async function fetched(address) {
    const reply = await fetch(address, { redirect: "error" }).catch(() => null);
    if (reply?.ok) return reply;
    throw new Error("The app did not give this. Reload the page to see why.");
  }

  function reveal() {
    const { tag } = chosen();
    tell({ tag });
    if (unseen.has(tag)) $("#details").prepend(note("The page’s styles hide this tag.", "decision"));
  }

  async function choose(query, isOnScreen, panel = "card") {
    const turn = ++asked;
    try {
      const html = await (await fetched(`${location.pathname}/card${query}`)).text();
      if (turn !== asked) return;
      $("#details").innerHTML = html;
    } catch (error) {
      $("#details").replaceChildren(note(error.message, "error"));
      return open("card");
    }
    const page = chosen().document;
    if (!isOnScreen && page && page !== $("#viewer").dataset.document) return location.assign(query);
    const address = new URLSearchParams(query);
    address.set("document", $("#viewer").dataset.document);
    history.replaceState(null, "", `?${address}`);
    open(chosen().tag ? panel : "card");
    $("#card").scrollTop = 0;
    if (!isOnScreen) reveal();
  }

  function close() {
    open(null);
    frame.focus();
    tell({ focus: true });
  }

  let place = chosen().finding;
  function step(by) {
    const links = [...document.querySelectorAll("#findings [data-finding]")];
    const at = links.findIndex((link) => link.dataset.finding === place);
    links.at((at < 0 ? Math.min(by, 0) : at + by) % links.length)?.click();
  }

  async function loadRepairs() {
    try {
      let reply;
      while ((reply = await fetched($("#viewer").dataset.repairs)).status === 202) {
        await new Promise((done) => setTimeout(done, 1000));
      }
      $("#repairs").innerHTML = await reply.text();
    } catch (error) {
      $("#repairs").replaceChildren(note(error.message, "error"));
      repairs = null;
    }
  }

  async function openRepairs(finding) {
    open("repairs");
    await (repairs ??= loadRepairs());
    $("#repairs .absent")?.remove();
    if (!finding) return;
    let own = $(`#repairs [data-findings~="${CSS.escape(finding)}"]`);
    if (!own) $("#repairs").prepend((own = note("No repair is on offer for this finding: correct it by hand.", "decision absent")));
    own.scrollIntoView({ block: "start" });
    own.querySelector("input")?.focus({ preventScroll: true });
  }

  $("#viewer aside").addEventListener("click", async (event) => {
    const target = event.target.closest("[data-panel], [data-step], a[data-choose], a[data-repairs], #close");
    if (!target || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const data = target.dataset;
    if (data.panel && target.ariaExpanded === "true") open(null);
    else if (data.panel === "repairs" || data.repairs) openRepairs(data.repairs);
    else if (data.panel) open(data.panel);
    else if (data.step) step(Number(data.step));
    else if (target.id === "close") close();
    else if ("fact" in data) choose(target.search, false, "repairs");
    else {
      place = data.finding ?? place;
      await choose(target.search, false);
      $("#card").focus();
    }
  });

  document.addEventListener("keydown", (event) => event.key === "Escape" && close());

  addEventListener("message", async ({ source, data }) => {
    if (source !== frame.contentWindow) return;
    if (data.tags) {
      await choose(`?${new URLSearchParams(data.tags.slice(0, 20).reverse().map((tag) => ["tag", Number(tag)]))}`, true);
      if (data.byKey) $("#card").focus();
    } else if (data.document) {
      location.assign(`?document=${Number(data.document)}#${String(data.hash).slice(1)}`);
    } else if (data.key === "Escape") {
      open(null);
      $("[data-panel]").focus();
    } else if (data.key) {
      step(data.key === "n" ? 1 : -1);
    } else if (data.unseen) {
      unseen = new Map(data.unseen);
      $("#unseen").hidden = !unseen.size;
      $("#unseen ul").replaceChildren(...data.unseen.map(([tag, text]) => {
        const link = Object.assign(document.createElement("a"), { href: `?tag=${Number(tag)}`, textContent: text || "(empty)" });
        link.dataset.choose = "";
        const item = document.createElement("li");
        item.append(link);
        return item;
      }));
      if (chosen().tag) reveal();
      else if (location.hash) tell({ hash: location.hash });
    }
  });

  open($("#details > div") ? "card" : null);
  // Only now, so that the frame's first message finds its listener.
  frame.src = frame.dataset.src;
})();
