import pytest
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart


@pytest.mark.parametrize(("charset", "status"), [("UTF8", 302), ("utf-7", 400), ("unicode_escape", 400)])
def test_a_charset_that_can_spell_half_a_character_is_refused(gm, charset, status):
    body = encode_multipart(BOUNDARY, {"text": r"+2AA- \ud800"})
    kind = f"{MULTIPART_CONTENT}; charset={charset}"
    assert gm.client.generic("POST", gm.url("chat"), body, CONTENT_TYPE=kind).status_code == status
