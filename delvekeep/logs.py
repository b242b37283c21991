import logging

from plumbing.outages import causes, outage, redis_errors


class UnknownHost(logging.Filter):
    """Scanners send unknown host names all day: one line each, naming the setting that a site has."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg = record.getMessage().replace("ALLOWED_HOSTS", "DELVEKEEP_HOSTS")
        record.args = record.exc_info = None
        return True


class Outage(logging.Filter):
    """An outage fails every request alike: one line each, so that the log does not fill what disk is left."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        no_redis = any(
            isinstance(each, redis_errors("ConnectionError", "TimeoutError")) for each in causes(error)
        )
        if no_redis or outage(error):
            first_lines = (text.partition("\n")[0] for text in (record.getMessage(), str(error)))
            record.msg = " - ".join(first_lines)
            record.args = record.exc_info = record.exc_text = None
        return True
