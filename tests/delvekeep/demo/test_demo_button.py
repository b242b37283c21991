from django.urls import reverse

from campaign.models import Campaign


def test_the_sites_owner_loads_the_pool_demo_and_opens_its_table(client, group):
    owner = group.gm.user
    owner.is_site_owner = True
    owner.save()
    client.force_login(owner)
    assert "The demo is ready" in client.post(reverse("load_demo"), {"game": "pool"}).text
    ferry = Campaign.objects.get(ruleset="pool")
    assert "Mira Fenn" in client.get(reverse("table", args=[ferry.pk])).text
