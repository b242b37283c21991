// Offers the device's own Share for an invitation, where there is one.
"use strict";
(() => {
  if (!navigator.share) return;
  document.documentElement.classList.add("can-share");
  document.addEventListener("click", ({ target }) => {
    const link = document.getElementById(target.closest("[data-share]")?.dataset.share);
    // Closing the sheet without choosing is reported as an error.
    if (link) navigator.share({ title: "Join my game on Delvekeep", url: link.textContent }).catch(() => {});
  });
})();
