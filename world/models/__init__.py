from world.models.pictures import Picture

__all__ = ["Picture"]
