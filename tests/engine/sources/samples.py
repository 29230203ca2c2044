"""Made-up records in the shapes that services export."""

from tests.operating import json_lines

PRAISE = "The pork dumplings were wonderful."
REVIEWER, REPLY = "Pat Example", "Thank you for coming"
GOOGLE_ID = "ChIJ" + "a" * 23
LAT, LON = 37.7601, -122.415

YELP = {"business_id": "b" * 22, "name": "Little Lantern", "latitude": LAT, "longitude": LON}
YELP_REVIEW = {"business_id": "b" * 22, "user_id": REVIEWER, "text": PRAISE, "date": "2024-01-31 22:50:47"}
APIFY = {
    "title": "Little Lantern",
    "placeId": GOOGLE_ID,
    "categoryName": "Chinese restaurant",
    "location": {"lat": LAT, "lng": LON},
    "price": "$$",
    "openingHours": [{"day": "Monday,", "hours": "9AM to 5PM"}, {"day": "Tuesday,", "hours": "Closed"}],
}
APIFY_REVIEW = {
    "name": REVIEWER,
    "text": PRAISE,
    "publishedAtDate": "2024-01-31T10:00:00.000Z",
    "responseFromOwnerText": REPLY,
}
RESTAURANT = {
    "@context": "https://schema.org",
    "@type": "Restaurant",
    "name": "Little Lantern",
    "geo": {"@type": "GeoCoordinates", "latitude": str(LAT), "longitude": str(LON)},
    "servesCuisine": "Chinese",
    "priceRange": "$$",
    "openingHoursSpecification": {
        "dayOfWeek": "https://schema.org/Monday",
        "opens": "09:00:00",
        "closes": "17:00",
    },
    "review": {
        "@type": "Review",
        "author": {"name": REVIEWER},
        "reviewBody": PRAISE,
        "datePublished": "2024-01-31",
    },
    "hasMenu": {
        "@type": "Menu",
        "hasMenuSection": [{"hasMenuItem": {"@type": "MenuItem", "name": "Pork bun"}}],
    },
}

REVIEW_SETS = {
    "yelp": [
        YELP
        | {"categories": "Restaurants, Chinese", "is_open": 1, "hours": {"Monday": "9:0-17:0"}}
        | {"attributes": {"RestaurantsPriceRange2": "2"}},
        YELP | {"business_id": "shop", "name": "Shop", "categories": None, "is_open": 1, "hours": None},
        YELP_REVIEW | {"review_id": "r" * 22, "stars": 5.0},
    ],
    "yelp 2015 with tips": [
        YELP
        | {"categories": ["Chinese", "Restaurants"], "open": True, "attributes": {"Price Range": 2}}
        | {"hours": {"Monday": {"close": "17:00", "open": "09:00"}}},
        YELP_REVIEW,
    ],
    "google local": [
        {"gmap_id": "0x1:0x2", "name": "Little Lantern", "latitude": LAT, "longitude": LON, "price": "$$"}
        | {
            "category": ["Chinese restaurant"],
            "hours": [["Monday", "9AM–5PM"]],
            "state": "Closed ⋅ Opens 9AM",
        },
        {"gmap_id": "0x3:0x4", "name": "Suds", "latitude": LAT, "longitude": LON, "category": ["Laundromat"]},
        {
            "gmap_id": "0x1:0x2",
            "name": REVIEWER,
            "time": 1706700000000,
            "text": PRAISE,
            "resp": {"text": REPLY},
        },
    ],
    "apify nested": [APIFY | {"reviews": [APIFY_REVIEW, {"name": REVIEWER, "text": None}]}],
    "apify flat": [APIFY | APIFY_REVIEW],
    "places api": [
        {
            "id": GOOGLE_ID,
            "displayName": {"text": "Little Lantern"},
            "types": ["chinese_restaurant", "restaurant", "point_of_interest"],
            "location": {"latitude": LAT, "longitude": LON},
            "priceLevel": "PRICE_LEVEL_MODERATE",
            "regularOpeningHours": {
                "periods": [{"open": {"day": 1, "hour": 9}, "close": {"day": 1, "hour": 17}}]
            },
            "reviews": [
                {"text": {"text": PRAISE}, "originalText": {"text": PRAISE}}
                | {
                    "authorAttribution": {"displayName": REVIEWER},
                    "publishTime": "2024-01-31T09:28:52.902481027Z",
                }
            ],
        }
    ],
    "legacy places api": [
        {
            "place_id": GOOGLE_ID,
            "name": "Little Lantern",
            "types": ["chinese_restaurant"],
            "geometry": {"location": {"lat": LAT, "lng": LON}},
            "price_level": 2,
            "opening_hours": {
                "periods": [{"open": {"day": 1, "time": "0900"}, "close": {"day": 1, "time": "1700"}}]
            },
            "reviews": [{"author_name": REVIEWER, "text": PRAISE, "time": 1706700000}],
        }
    ],
    "json-ld": [RESTAURANT],
}


def overpass(*elements, **more):
    return {"version": 0.6, "osm3s": {}, "elements": list(elements), **more}


def node(number, name, **tags):
    return {
        "type": "node",
        "id": number,
        "lat": LAT,
        "lon": LON,
        "tags": {"amenity": "cafe", "name": name} | tags,
    }


def feed(
    *numbers, body="<content:encoded><![CDATA[<p>Full post.</p><p>Tea &amp; cake.</p>]]></content:encoded>"
):
    items = "".join(
        f"<item><title>Post {n} - Lunch Diary</title><link>/posts/{n}/</link>"
        f"<pubDate>Wed, 31 Jan 2024 23:30:00 -0800</pubDate><description>Teaser.</description>{body}</item>"
        for n in numbers
    )
    return (
        '<?xml version="1.0"?><rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">'
        f"<channel><title>Lunch Diary</title><link>https://blog.example.org</link>{items}</channel></rss>"
    )


def lines_of(name):
    return json_lines(*REVIEW_SETS[name])
