"""The refusal that any layer may raise, and that pages and the API both answer with 429."""


class TryLater(Exception):
    def __init__(self, detail: str, seconds: int) -> None:
        super().__init__(detail)
        self.detail = detail
        self.seconds = seconds
