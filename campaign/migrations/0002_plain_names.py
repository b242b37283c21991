from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaign", "0001_initial")]

    operations = [
        migrations.RenameModel("Touch", "EventDependency"),
        migrations.RenameModel("Mark", "LogIndexEntry"),
        migrations.RenameIndex(
            "EventDependency", "campaign_ev_subject_8936b0_idx", "campaign_to_subject_bcedab_idx"
        ),
        migrations.RenameIndex(
            "LogIndexEntry", "campaign_lo_campaig_aec3e1_idx", "campaign_ma_campaig_3b385c_idx"
        ),
    ]
