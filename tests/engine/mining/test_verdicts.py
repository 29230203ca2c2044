import pytest

from tests.engine.mining.kitchen import verdicts

GOOD, BAD, NEITHER = "positive", "negative", "neutral"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The pho was great but the rolls were soggy.", {"pho": GOOD, "rolls": BAD}),
        ("Honestly the risotto just wasn't good.", {"risotto": BAD}),
        ("The calamari is not greasy in the slightest.", {"calamari": GOOD}),
        ("I would not recommend their clam chowder.", {"clam chowder": BAD}),
        ("Whatever you do, don't miss the bread pudding.", {"bread pudding": GOOD}),
        ("My son had the carbonara. It was awful.", {"carbonara": BAD}),
        ("We split the lamb shank. Absolutely delicious!", {"lamb shank": GOOD}),
        ("Rude waiter, but the dumplings are superb.", {"dumplings": GOOD}),
        ("I wish we had tried the tiramisu.", {"tiramisu": NEITHER}),
        ("I've heard their lasagna is wonderful.", {"lasagna": NEITHER}),
        ("I once had incredible paella in Spain.", {"paella": NEITHER}),
        ("牛肉麵不錯，但小籠包不推。", {"牛肉麵": GOOD, "小籠包": BAD}),
        ("滷肉飯沒有想像中好吃。", {"滷肉飯": BAD}),
        ("今天的炒飯超雷", {"炒飯": BAD}),
        ("红烧肉肥而不腻，强烈推荐！", {"红烧肉": GOOD}),
        ("他們的pizza超好吃", {"pizza": GOOD}),
        ("聽說蔥油餅很好吃，下次再點。", {"蔥油餅": NEITHER}),
        ("The parking was easy and the music was loud.", {}),
        ("湯頭很棒，肉質也好，服務親切。", {}),
    ],
)
def test_each_mention_gets_its_own_verdict(text, expected):
    assert verdicts(text) == expected
