"""What an operator can say about a source. It is remembered with the source."""

from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

CoordinateSystem = Literal["wgs84", "gcj02", "bd09"]
DateOrder = Literal["day-first", "month-first"]


class Area(NamedTuple):
    south: float
    west: float
    north: float
    east: float

    def holds(self, lat: float, lon: float) -> bool:
        # The remainders let an area cross the date line.
        width = self.east - self.west
        return self.south <= lat <= self.north and (width >= 360 or (lon - self.west) % 360 <= width % 360)


class SourceOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    area: Area | None = None
    columns: dict[str, str] = {}
    """dishbot's field, and the source's name for it."""
    coordinates: CoordinateSystem = "wgs84"
    dates: DateOrder | None = None
    encoding: str | None = None
    overpass: bool = False
    """The location is an Overpass server, to be asked for the area's restaurants."""
