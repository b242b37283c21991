// Keeps a page current. The socket says only that something happened; an ordinary request fetches it.
"use strict";
(() => {
  const POLL = 15000;
  const POLL_WITHOUT_SOCKET = 3000;
  // Attributes that the page sets, and the server does not.
  const OWN = ["open", "aria-disabled"];
  const { dataset } = document.body;
  const log = document.getElementById("log");
  const tabs = [...document.querySelectorAll(".panes > [data-pane]")];
  const { motion } = document.currentScript.dataset;
  const connection = document.getElementById("connection");
  const below = document.getElementById("new-below");
  // A round is one entry, however many of its steps have come.
  const unread = new Set();
  let at = Number(dataset.at);
  let socket, timer, busy, wanted, ended, moving;
  let failures = 0;
  let lastPoll = Date.now();

  // Changes `old` to match `fresh` in place, which keeps focus, scroll position and whatever is open.
  function morph(old, fresh) {
    if (old.isEqualNode(fresh)) return;
    if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
    for (const { name } of [...old.attributes]) {
      if (!fresh.hasAttribute(name) && !OWN.includes(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (name !== "open" && old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    const children = [...fresh.childNodes];
    const unmatched = new Map([...old.childNodes].map((node) => [identity(node), []]));
    for (const node of old.childNodes) unmatched.get(identity(node)).push(node);
    const matches = children.map((child) => unmatched.get(identity(child))?.shift());
    for (const leftOver of unmatched.values()) leftOver.forEach((node) => isUsers(node) || node.remove());
    let next = old.firstChild;
    children.forEach((child, index) => {
      const node = matches[index] ?? child;
      if (node === next) next = next.nextSibling;
      else old.insertBefore(node, next);
      if (node !== child) morph(node, child);
    });
    // A list that the server marks no choice in is the user's own: whom they are whispering to must not change.
    const chosen = old.matches("select:not(:focus)") && old.querySelector("[selected]");
    if (chosen) old.value = chosen.value;
  }

  // If the hearer of a half-typed whisper leaves, the list must not fall back to everyone.
  function isUsers(node) {
    return node.matches?.(".draft, option:checked:not([selected], :first-child)");
  }

  // A control that would do something else is another control: a click must never land on its successor.
  function identity(node) {
    return [node.nodeName, node.id, node.getAttribute?.("hx-post"), node.getAttribute?.("hx-get")].join();
  }

  let following = true;
  function follow() {
    if (log && following) [below.hidden, log.scrollTop] = [true, log.scrollHeight];
    if (log?.clientHeight) unread.clear();
    for (const tab of tabs.filter(isInSight)) ["data-unread", "title"].forEach((name) => tab.removeAttribute(name));
    const names = tabs.filter((tab) => tab.title).map((tab) => tab.textContent);
    const [voice, words] = [document.getElementById("tab-news"), names.length ? `News in: ${names.join(", ")}` : ""];
    if (voice && voice.textContent !== words) voice.textContent = words;
  }

  function toEnd() {
    following = true;
    follow();
  }

  const paneOf = (tab) => document.querySelector(`.${tab.dataset.pane}-pane`);
  const isInSight = (tab) => !tab.clientHeight || paneOf(tab).clientHeight;
  // Someone's coming or going is no news.
  const gist = (region) => region.textContent.replace(/online|\s/g, "") + region.querySelector("img")?.getAttribute("src");

  // On a phone a pane may be behind its tab, which then shows that it has news. The log's counts it.
  function markNews(element) {
    const tab = tabs.find((each) => paneOf(each).contains(element));
    if (!tab || (element !== log && paneOf(tab).contains(log))) return;
    tab.dataset.unread = element === log ? unread.size : "!";
    tab.title = "Has news";
  }

  function append(entry) {
    if (log.firstElementChild.lastElementChild !== entry) log.firstElementChild.append(entry);
    entry.classList.add("fresh");
    below.hidden = following;
    if (entry.matches(".prepares")) return;
    unread.add(entry.id);
    markNews(log);
  }

  // An old entry that this reader has only now been shown. Before the first on the page, "Show earlier" brings it.
  function insert(entry) {
    const next = [...log.firstElementChild.children].find((each) => each.dataset.number - entry.dataset.number > 0);
    if (!next) log.firstElementChild.append(entry);
    else if (!next.previousElementSibling?.matches(".earlier")) next.before(entry);
  }

  function show(news) {
    document.dispatchEvent(new Event("redrawing"));
    for (const region of news.querySelectorAll(":scope > [data-live]")) {
      const old = document.getElementById(region.id);
      if (!old) continue;
      if (region.id !== "lull" && gist(old) !== gist(region)) markNews(old);
      morph(old, region);
      htmx.process(old);
    }
    for (const entry of log ? news.querySelectorAll("[data-entries] > li") : []) {
      const old = log.querySelector(`#${entry.id}`);
      const was = old?.dataset.number;
      if (old) morph(old, entry);
      // A round that has gone on follows whatever was said meanwhile.
      if (entry.dataset.number > at && entry.dataset.number !== was) append(old ?? entry);
      else if (!old && entry.dataset.number > 0) insert(entry);
      htmx.process(old ?? entry);
    }
    at = dataset.at = Number(news.dataset.at);
    dataset.waiting = news.dataset.waiting;
    const badge = document.querySelector(".bell .badge");
    badge.hidden = !Number((badge.textContent = news.dataset.bell));
    badge.parentNode.ariaLabel = badge.hidden ? "Inbox" : `Inbox, ${news.dataset.bell} unread`;
    follow();
    document.dispatchEvent(new Event("redrawn"));
  }

  function tell(text) {
    if (connection.textContent === text) return;
    connection.replaceChildren();
    if (text) connection.append(Object.assign(document.createElement("p"), { className: "notice", textContent: text }));
  }

  function end(text) {
    ended = true;
    socket.close();
    document.dispatchEvent(new Event("live-ended"));
    tell(text);
  }

  // What was hidden again must not stay on the screen.
  function close() {
    end("This page is no longer open to you, and has stopped updating.");
    connection.parentNode.replaceChildren(connection);
    document.title = "No longer open";
  }

  async function fetchNews() {
    const url = new URL(location);
    url.searchParams.set("after", at);
    // Any request does a poll's work, so a page that keeps getting news never polls.
    const presence = document.querySelector("[data-presence]")?.dataset.presence;
    if (presence !== undefined) url.searchParams.set("poll", presence);
    new URLSearchParams(document.querySelector("[data-asks]")?.dataset.asks).forEach((value, name) => url.searchParams.set(name, value));
    if (document.querySelector("#preparation:checked")) url.searchParams.set("preparation", 1);
    lastPoll = Date.now();
    const response = await fetch(url, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(POLL) });
    if (response.status === 401) return end("You are signed out, so this page has stopped updating. Reload it to sign in.");
    if ([403, 404].includes(response.status)) return close();
    if (!response.ok) throw new Error(response.statusText);
    const holder = Object.assign(document.createElement("template"), { innerHTML: await response.text() });
    const news = holder.content.firstElementChild;
    // Another seat sees another page; a number that went back means that the site was restored.
    if (news.dataset.role !== dataset.role || Number(news.dataset.latest) < at) return location.reload();
    show(news);
    wanted ||= at < Number(news.dataset.latest);
    failures = 0;
    tell("");
  }

  // One request at a time, so that a burst costs two at most and entries arrive once, in order.
  async function update() {
    wanted = true;
    if (busy || ended) return;
    moving ??= document.head.appendChild(Object.assign(document.createElement("script"), { src: motion }));
    busy = true;
    clearTimeout(timer);
    try {
      while (wanted && !ended) {
        wanted = false;
        await fetchNews();
      }
    } catch {
      if (++failures > 1) tell("Out of touch with the server. This page will catch up by itself.");
    }
    busy = false;
    if (!ended && socket.readyState === WebSocket.CLOSED) connect();
    schedule();
  }

  function schedule() {
    const listening = socket.readyState === WebSocket.OPEN && !failures;
    clearTimeout(timer);
    timer = setTimeout(update, listening ? Math.max(lastPoll + POLL - Date.now(), 0) : POLL_WITHOUT_SOCKET);
  }

  function connect() {
    socket = new WebSocket(location.origin.replace("http", "ws") + dataset.socket);
    socket.onmessage = ({ data }) => (JSON.parse(data).event > at ? update() : schedule());
    socket.onclose = ({ code }) => (code === 4404 ? update() : schedule());
  }

  log?.addEventListener("scroll", () => {
    if (log.clientHeight) following = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    below.hidden ||= following;
  });
  below?.addEventListener("click", () => (log.focus(), toEnd()));
  document.addEventListener("box-grown", follow);
  for (const type of ["pane-shown", "acted"]) document.addEventListener(type, toEnd);
  log?.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target === log.firstElementChild) follow();
    else target.closest(".steps")?.scrollIntoView({ block: "nearest" });
  });
  document.addEventListener("acted", update);
  document.addEventListener("visibilitychange", () => document.hidden || update());
  addEventListener("online", update);
  connect();
  schedule();
  follow();
})();
