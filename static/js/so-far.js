// The preview of a name's last letters may come after "Join the party", and must not lead away from the new sheet.
"use strict";
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { elt, xhr, requestConfig } = event.detail;
  const typed = elt.id === "so-far" && requestConfig.triggeringEvent?.type === "input";
  if (typed && xhr.getResponseHeader("HX-Redirect")) event.preventDefault();
});
