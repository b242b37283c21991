import pytest
from django.urls import reverse

from accounts.models import User
from adventures.models import Solo
from adventures.narrator import shelf


@pytest.fixture
def reader(client, guarded):
    client.force_login(user := User.objects.create(username="reader"))
    return user


def test_one_press_on_each_book_rolls_a_character_and_begins(client, reader):
    assert {book.game.key for book in shelf.books()} == {"tnt", "pool"}
    for book in shelf.books():
        assert book.title in client.get(reverse("play_alone")).text
        answer = client.post(reverse("start_solo"), {"book": book.name}, follow=True)
        assert 'id="choices"' in answer.text
        assert Solo.objects.get(source=book.name).is_under_way
        assert book.title in client.get(reverse("home")).text
