import logging


class UnknownHost(logging.Filter):
    """Scanners send unknown host names all day: one line each, naming the setting that a site has."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg = record.getMessage().replace("ALLOWED_HOSTS", "DELVEKEEP_HOSTS")
        record.args = record.exc_info = None
        return True
