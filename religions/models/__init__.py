from religions.models.resurrection import Farewell, Plea, Pledge, Resurrection, Temple

__all__ = ["Farewell", "Plea", "Pledge", "Resurrection", "Temple"]
