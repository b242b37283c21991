from django.urls import URLPattern, include, path

inside: list[URLPattern] = []

urlpatterns = [path("campaigns/<int:campaign_id>/", include(inside))]
