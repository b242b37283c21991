// Loaded only while the account has no time zone: offers the browser's.
(() => {
  const { url, token } = document.currentScript.dataset;
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const body = new URLSearchParams({ zone, guessed: "1", csrfmiddlewaretoken: token });
  // A beacon outlives the page. Until it lands, times name the zone that they were planned in.
  navigator.sendBeacon(url, body);
})();
