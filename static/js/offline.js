// The page that stands in for any other when there is no connection: a kept sheet, or the list of them.
"use strict";
(() => {
  const SHEETS = "sheets";
  const OWN_ADDRESS = "/offline/";
  const [listing, lastSeen, none, some] = ["no-connection", "last-seen", "none-kept", "some-kept"].map((id) => document.getElementById(id));
  const theme = document.cookie.match(/(?:^|; )theme=(\w+)/)?.[1];
  const when = (seen) => new Date(seen).toLocaleString("en-GB", { dateStyle: "full", timeStyle: "short" });
  let leaving, drawn;

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  async function kept() {
    const campaigns = await Promise.all((await (await caches.open(SHEETS)).matchAll()).map((stored) => stored.json()));
    campaigns.sort((one, other) => other.seen - one.seen);
    return campaigns.flatMap(({ name, seen, sheets }) => sheets.map((sheet) => ({ ...sheet, campaign: name, seen })));
  }

  function row({ name, url, campaign, seen }) {
    const about = make("small", {}, make("bdi", {}, campaign), ` · ${when(seen)}`);
    return make("li", {}, make("span", {}, make("a", { href: url }, make("bdi", {}, name)), make("br", {}), about));
  }

  async function draw() {
    leaving = false;
    const sheets = await kept().catch(() => []);
    // A link that is replaced under a finger loses the tap.
    if (drawn === JSON.stringify(sheets)) return;
    drawn = JSON.stringify(sheets);
    // Every tab of a sheet has an address under its own.
    const wanted = sheets.find(({ url }) => location.pathname.startsWith(url));
    listing.hidden = Boolean(wanted);
    lastSeen.hidden = !wanted;
    none.hidden = sheets.length > 0;
    some.hidden = !sheets.length;
    some.querySelector("ul").replaceChildren(...sheets.map(row));
    lastSeen.querySelector("article").innerHTML = wanted?.html ?? "";
    document.title = wanted ? `${wanted.name}, as last seen · Delvekeep` : "No connection · Delvekeep";
    if (wanted) Object.assign(lastSeen.querySelector("time"), { dateTime: new Date(wanted.seen).toISOString(), textContent: when(wanted.seen) });
  }

  // This page has an address of its own too, where loading it again would lead nowhere.
  const retry = () => (location.pathname === OWN_ADDRESS ? location.assign("/") : location.reload());
  if (theme) document.documentElement.dataset.theme = theme;
  for (const button of document.querySelectorAll("[data-reload]")) button.onclick = retry;
  document.getElementById("forget").onclick = () => caches.delete(SHEETS).then(draw).then(() => listing.querySelector("button").focus());
  // A network may come back without the site, and someone who is leaving must not be held here.
  addEventListener("beforeunload", () => (leaving = true));
  addEventListener("online", () => fetch(OWN_ADDRESS, { method: "HEAD" }).then(({ ok }) => ok && !leaving && retry(), () => {}));
  addEventListener("pageshow", draw);
  // Another tab may have signed out.
  document.addEventListener("visibilitychange", draw);
})();
