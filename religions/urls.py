from django.urls import include, path

from religions.views import resurrection, temples

inside = [*temples.urlpatterns, *resurrection.urlpatterns]

urlpatterns = [path("campaigns/<int:campaign_id>/", include(inside))]
