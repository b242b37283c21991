from campaign.scenes import within

__all__ = ["within"]
