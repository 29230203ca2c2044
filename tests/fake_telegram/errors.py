"""The server's refusals, in its own words."""


class Refused(Exception):
    def __init__(self, status, description, **parameters):
        super().__init__(description)
        self.status, self.description, self.parameters = status, description, parameters

    @classmethod
    def bad_request(cls, description, **parameters):
        return cls(400, f"Bad Request: {description}", **parameters)

    @classmethod
    def too_many_requests(cls, seconds=1):
        return cls(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)

    @classmethod
    def blocked(cls):
        return cls(403, "Forbidden: bot was blocked by the user")

    @classmethod
    def conflict(cls):
        return cls(
            409,
            "Conflict: terminated by other getUpdates request; "
            "make sure that only one bot instance is running",
        )

    def body(self):
        extra = {"parameters": self.parameters} if self.parameters else {}
        return {"ok": False, "error_code": self.status, "description": self.description, **extra}


def require(condition, description):
    if not condition:
        raise Refused.bad_request(description)
