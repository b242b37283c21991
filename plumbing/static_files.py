"""Styles and scripts are served without their comments and indentation. The sources keep both."""

from typing import IO

from django.core.files.base import ContentFile
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage


def minified(name: str, source: bytes) -> bytes:
    if name.endswith(".css"):
        return bytes(cssmin(source))
    short = bytes(jsmin(source))
    return source if _nests_templates(short) else short


def _nests_templates(script: bytes) -> bool:
    """rjsmin takes a template literal inside another for code, and would drop the spaces in its text."""
    literals = script.split(b"`")[1::2]
    return any(b"${" in each and each.count(b"{") > each.count(b"}") for each in literals)


class MinifyingStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def _save(self, name: str, content: IO[bytes]) -> str:
        if name.endswith((".css", ".js")) and ".min." not in name:
            content.seek(0)
            return str(super()._save(name, ContentFile(minified(name, content.read()))))
        return str(super()._save(name, content))
