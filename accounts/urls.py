from allauth.account import views as allauth
from django.urls import path, re_path

from accounts import job_views, views

# allauth's routes are listed one by one, to leave out those of features that the site does not use.
urlpatterns = [
    path("accounts/login/", views.SignIn.as_view(), name="account_login"),
    path("accounts/logout/", allauth.logout, name="account_logout"),
    path("accounts/signup/", views.SignUp.as_view(), name="account_signup"),
    path("accounts/email/", views.change_email, name="account_email"),
    path("accounts/email/reminders/", views.switch_reminders, name="account_reminders"),
    path("accounts/time-zone/", views.change_time_zone, name="account_time_zone"),
    path("accounts/password/change/", allauth.password_change, name="account_change_password"),
    path("accounts/password/set/", allauth.password_set, name="account_set_password"),
    path("accounts/password/reset/", views.reset_password, name="account_reset_password"),
    path("accounts/password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    path(
        "accounts/password/reset/key/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        allauth.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
    path("accounts/owner/<slug:key>/", views.create_owner, name="create_owner"),
    *job_views.urlpatterns,
    path("site/", views.manage_site, name="site"),
]
