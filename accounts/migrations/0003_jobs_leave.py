from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_sent_form")]

    operations = [
        migrations.AlterModelTable("Job", "plumbing_job"),
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("Job")]),
    ]
