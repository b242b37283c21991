from html.parser import HTMLParser

from tests.invariants.addresses import tells


class FilledForm(HTMLParser):
    """A panel's fields as a hasty user would send them, so that a POST gets past the form's checks."""

    def __init__(self, html):
        super().__init__()
        self.fields, self.select = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, value = given.get("name"), given.get("value")
        if tag == "select":
            self.select = name
        elif tag == "option" and not self.select:
            return
        elif tag == "option" and value and ("selected" in given or self.select not in self.fields):
            self.fields[self.select] = value
        elif given.get("type") in ("checkbox", "radio"):
            if "checked" in given or (value and name not in self.fields):
                self.fields[name] = value or "on"
        elif tag in ("input", "textarea") and name and (value or "required" in given):
            self.fields[name] = value if value and not tells(value) else "1"
