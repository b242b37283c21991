// A form may be closed to its writer after they left it, and then the words can still be copied.
"use strict";
if (window.draftHere) {
  const text = Object.values(JSON.parse(draftHere).fields).flatMap((field) => field.values).join("\n\n");
  const label = Object.assign(document.createElement("label"), { className: "stack tight", textContent: "Your unsent draft, to copy" });
  label.append(Object.assign(document.createElement("textarea"), { value: text, readOnly: true, rows: 12 }));
  document.querySelector("[data-no-way]").after(label);
}
