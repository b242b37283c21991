import base64
import re

from django import forms

from campaign.notices.push.services import service_of
from campaign.notices.push.vapid import to_text

BAD_KEYS = "This browser gave keys that cannot be used. Reload the page and try again."
UNKNOWN_SERVICE = (
    "This browser's push service is not one that the site sends to. "
    "Those are Google's, Mozilla's, Apple's and Microsoft's, over HTTPS."
)


class SubscriptionForm(forms.Form):
    endpoint = forms.CharField(error_messages={"required": UNKNOWN_SERVICE})
    p256dh = forms.CharField(error_messages={"required": BAD_KEYS})
    auth = forms.CharField(error_messages={"required": BAD_KEYS})

    def clean_endpoint(self) -> str:
        endpoint: str = self.cleaned_data["endpoint"]
        if not service_of(endpoint):
            raise forms.ValidationError(UNKNOWN_SERVICE)
        return endpoint

    def clean_p256dh(self) -> str:
        # A site that pushes nothing is spared its megabytes.
        from cryptography.hazmat.primitives.asymmetric import ec  # noqa: PLC0415

        point = _decoded(self.cleaned_data["p256dh"], 65)
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        except ValueError:
            raise forms.ValidationError(BAD_KEYS) from None
        return to_text(point)

    def clean_auth(self) -> str:
        return to_text(_decoded(self.cleaned_data["auth"], 16))


class DeviceForm(forms.Form):
    device = forms.IntegerField(min_value=1, max_value=2**63 - 1)


def _decoded(text: str, size: int) -> bytes:
    """Browsers have written these with and without padding, and in both alphabets."""
    bare = text.rstrip("=")
    if not re.fullmatch(rf"[A-Za-z0-9_+/-]{{{len(to_text(bytes(size)))}}}", bare):
        raise forms.ValidationError(BAD_KEYS)
    return base64.urlsafe_b64decode(bare + "==")
