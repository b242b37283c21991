"""The OpenAPI schema, arranged for a page that needs no script."""

import json
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Row:
    """A field or a parameter. `shape` names the shape that it holds, if it holds one."""

    name: str
    kind: str
    shape: str
    required: bool
    default: str
    about: str


def outline(schema: Json) -> Json:
    shapes, groups, inline = schema["components"]["schemas"], defaultdict(list), set[str]()
    for address, methods in schema["paths"].items():
        for method, operation in methods.items():
            body = _shape(_content(operation.get("requestBody")))
            inline.add(body)
            asked = [it for it in operation["parameters"] if it["in"] != "path"]
            rows = [_row(it["name"], it["schema"] | it, it["required"]) for it in asked]
            groups[operation["tags"][0]].append(
                {
                    "method": method.upper(),
                    "parts": address.split("/")[1:],
                    "about": operation["description"],
                    "rows": (_rows(shapes[body]) if body else []) + rows,
                    "answer": _shape(_content(operation["responses"][200])),
                }
            )
    names = sorted(name for name in shapes.keys() - inline if not name.endswith("Paging"))
    listed = [(name, shapes[name].get("description"), _rows(shapes[name])) for name in names]
    return {"groups": dict(groups), "shapes": listed}


def _content(message: Json | None) -> Json:
    return dict(message["content"]["application/json"]["schema"]) if message else {}


def _rows(shape: Json) -> list[Row]:
    return [_row(name, it, name in shape.get("required", ())) for name, it in shape["properties"].items()]


def _row(name: str, field: Json, required: bool) -> Row:
    default = json.dumps(field["default"]) if field.get("default") else ""
    return Row(name, _kind(field), _shape(field), required, default, field.get("description", ""))


def _within(field: Json) -> list[Json]:
    held = [*field.get("anyOf", ()), field.get("items"), field.get("additionalProperties")]
    return [each for each in held if isinstance(each, dict)]


def _shape(field: Json) -> str:
    if "$ref" in field:
        return str(field["$ref"].rpartition("/")[2])
    return next(filter(None, map(_shape, _within(field))), "")


def _kind(field: Json) -> str:
    if "enum" in field:
        return " or ".join(map(json.dumps, field["enum"]))
    held = " or ".join(map(_kind, _within(field)))
    if field.get("type") in ("array", "object"):
        return f"{'list' if field['type'] == 'array' else 'map'} of {held}"
    return held or field.get("type") or _shape(field)
