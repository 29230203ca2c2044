import pytest

from engine.search import position_in


@pytest.mark.parametrize(
    "text",
    [
        "-33.865, 151.21",
        "(-33.865 151.21)",
        "−33.865，１５１.21",
        "-33,865; 151,21",
        "lat: -33.865, lon: 151.21",
        "33°51'54\"S 151°12'36\"E",
        "33.865° S, 151.21° E",
        "geo:-33.865,151.21?z=17",
        "look https://www.google.com/maps/@-33.865,151.21,15z",
        "https://www.google.com/maps/place/Cafe/@-33.9,151.3,17z/data=!3m1!8m2!3d-33.865!4d151.21",
        "https://www.google.com/maps/search/?api=1&query=-33.865%2C151.21",
        "https://maps.apple.com/?ll=-33.865,151.21&q=Cafe",
        "https://www.openstreetmap.org/?mlat=-33.865&mlon=151.21#map=12/-33.9/151.3",
        "https://www.openstreetmap.org/#map=17/-33.865/151.21",
    ],
)
def test_a_position_is_read(text):
    assert position_in(text) == pytest.approx((-33.865, 151.21))


@pytest.mark.parametrize(
    "text",
    [
        "121.565, 25.033",
        "1, 2",
        "table for 2.5, 7.30 tonight",
        "nan, nan",
        "geo:0,0?q=Cafe",
        "https://yandex.com/maps/?ll=37.62,55.75",
        "https://maps.example/short",
    ],
)
def test_anything_doubtful_is_not_a_position(text):
    assert position_in(text) is None
