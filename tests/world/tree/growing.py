"""Wikis of any shape, made quickly, and reading their trees."""

from world.models import Page, PageWords
from world.wiki.search import words_of


def plant(gm, title, parent=None, audience="everyone", **fields):
    return plant_many(gm, [title], parent, audience, **fields)[0]


def plant_many(gm, titles, parent=None, audience="everyone", **fields):
    pages = Page.objects.bulk_create(
        Page(campaign=gm.campaign, title=title, parent=parent, audience=audience, **fields)
        for title in titles
    )
    PageWords.objects.bulk_create(map(words_of, pages))
    return pages


def branch(person, above=None, part=0):
    """Each page's title, its rank, how many it is among, and how many it holds."""
    pk = above.pk if above else 0
    twigs = person.get("wiki_tree", parts=f"{pk}.{part}").json()["twigs"]
    return [(it[4], it[2], it[3], it[7]) for it in twigs if it[1] == pk and it[2] >= 30 * part]


def titles(person, above=None, part=0):
    return [each[0] for each in branch(person, above, part)]


def ids(*pages):
    return ",".join(str(each.pk) for each in pages)
