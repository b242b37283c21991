// The page that says how to install. Only some browsers let a page offer it with a button.
"use strict";
(() => {
  const [offer, installed, plain] = ["install", "installed", "plain-http"].map((id) => document.getElementById(id));
  plain.hidden = isSecureContext;
  installed.hidden = !matchMedia("(display-mode: standalone)").matches;
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    offer.hidden = false;
    offer.firstElementChild.onclick = () => {
      offer.hidden = true;
      event.prompt();
    };
  });
  addEventListener("appinstalled", () => {
    offer.hidden = true;
    installed.hidden = false;
  });
})();
