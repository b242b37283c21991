// A live update asks the page's own address, so that has to hold the search and the customer.
"use strict";
document.querySelector("form[role=search]").addEventListener("input", ({ currentTarget }) => {
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(currentTarget))}`);
});
