"""The address that printed links start with."""

from django.conf import settings


def remember(url: str) -> None:
    (settings.DATA_DIR / "address").write_text(url)


def site_url() -> str:
    """The public address, or else wherever the site was last served."""
    last = settings.DATA_DIR / "address"
    return settings.PUBLIC_URL or (last.read_text() if last.exists() else "http://127.0.0.1:8000")
