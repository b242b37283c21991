"""What the GM hands out at the table."""

urlpatterns = []
