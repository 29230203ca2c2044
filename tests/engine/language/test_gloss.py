from collections import Counter

import pytest

from engine.language import CHINESE, ENGLISH
from engine.language.folding import fold
from engine.language.glossing import explain, gloss, gloss_word
from engine.language.terms import word_list
from engine.language.zh.gloss import ROLES
from tests.made_up import place


@pytest.mark.parametrize(
    ("name", "english"),
    [
        ("番茄紅燒牛肉麵", "braised tomato beef noodles"),
        ("红烧牛肉面", "braised beef noodles"),
        ("洋蔥炒牛肉", "sauteed beef with onion"),
        ("蛤蜊湯", "clam soup"),
        ("炒蛤蜊", "sauteed clams"),
        ("豬排飯", "pork chop rice"),
        ("鴨胸佐薯泥", "duck breast with mashed potato"),
        ("牛肉牛筋湯", "beef tendon soup"),
        ("擔擔麵", "dan dan noodles"),
        ("螞蟻上樹", "glass noodles with minced pork"),
        ("魚香茄子", "eggplant in spicy garlic sauce"),
        ("三杯田雞", "three-cup frog"),
        ("冬筍絲炒鴨片", "sauteed sliced duck with shredded bamboo shoots"),
        ("草莓醬排骨", "spare ribs in strawberry sauce"),
        ("炒牛肝菌", "sauteed porcini"),
        ("炒羊肉絲", "sauteed shredded lamb"),
        ("炒乳鴿肉", "sauteed squab"),
        ("烤牛里脊", "grilled beef loin"),
        ("牛肉肉燥麵", "minced beef noodles"),
        ("清真肉絲麵", "halal shredded meat noodles"),
        ("無酒精調酒", "alcohol-free cocktail"),
        ("紅燒鱸魚", "braised sea bass in soy sauce"),
        ("榴槤酥", "durian puff pastry"),
        ("水餃 10個", "dumplings"),
        ("烤鵪鶉腿", "grilled quail leg"),
        ("牛肉麵或飯", "beef noodles or rice"),
        ("夢幻牛肉麵", "[夢幻] beef noodles"),
        ("雞冠蒸餃子", "[雞冠] steamed dumplings"),
        ("夢幻舞曲麵", None),
        ("蟹黃燴翅", "braised shark fin with crab roe"),
        ("炸雞翅", "deep-fried chicken wings"),
        ("啤酒鴨", "beer duck"),
        ("蝦仁芙蓉", "shrimp egg foo yung"),
        ("紅燒肉末茄子", "braised eggplant with minced pork in soy sauce"),
        ("味噌醬鮭魚", "salmon in miso sauce"),
        ("雞絲炒烏冬", "stir-fried shredded chicken udon noodles"),
        ("墨魚麵", "squid-ink pasta"),
        ("紅燒", None),
        ("pizza", None),
    ],
)
def test_gloss(name, english):
    assert gloss(name) == english


@pytest.mark.parametrize(
    ("name", "reader", "chinese"),
    [
        ("Chicken Tacos", "zh-Hant", "雞肉塔可"),
        ("Chicken Tacos", "zh-Hans", "鸡肉塔可"),
        ("salmon with mashed potatoes", "zh-Hant", "鮭魚佐馬鈴薯泥"),
        ("Godfather sandwich", "zh-Hant", None),
        ("牛肉麵", "zh-Hant", None),
    ],
)
def test_gloss_for_a_reader_of_chinese(name, reader, chinese):
    assert gloss(name, reader) == chinese


def test_describing_words_are_glossed_both_ways():
    assert [gloss_word(word, "en") for word in ("酥脆", "太鹹", "不夠入味")] == [
        "crispy",
        "too salty",
        "not very flavorful",
    ]
    assert gloss_word("greasy", "zh-Hans") == "油腻"


@pytest.mark.parametrize(("language", "reader"), [(CHINESE, "en"), (ENGLISH, "zh-Hant")])
def test_every_word_that_a_card_or_landscape_shows_has_a_gloss(language, reader):
    words = language.descriptors | language.praise | language.complaint
    assert [word for word in words if not gloss_word(word, reader)] == []


def test_a_dish_is_explained_by_its_kind():
    assert "soy sauce" in explain("卤味", "en")
    assert "wontons" in explain("紅油抄手", "en")
    assert "卷饼" in explain("Super Burritos", "zh-Hans")
    assert explain("toast", "en") is None


async def test_a_place_is_found_by_its_romanised_name(finder_of):
    finder = finder_of(place("鼎泰豐", "小籠包", key="k"))
    for typed in ("Ding Tai Feng", "dingtaifeng"):
        assert [venue.romanised for venue in await finder.places_called(typed)] == ["Ding Tai Feng"]


def test_no_word_has_two_meanings():
    lines = (line for role in ROLES for line in word_list(f"gloss/{role}.tsv", "engine.language.zh"))
    meanings = Counter(word for words, *_ in lines for word in set(map(fold, words.split())))
    assert [word for word, count in meanings.items() if count > 1] == []


async def test_pinyin_reads_characters_as_a_menu_does(finder_of):
    finder = finder_of(place("麵店", "炸醬乾麵", "XO醬蘿蔔糕", "toast", key="k"))
    readings = [dish.pinyin for dish in await finder.menu("k")]
    assert readings == ["zhá jiàng gān miàn", "xo jiàng luó bo gāo", None]


@pytest.mark.parametrize(
    ("name", "english"),
    [
        ("椒鹽骨", "salt and pepper spare ribs"),
        ("魚骨湯", "fish bone soup"),
        ("茄蛋飯", "tomato egg rice"),
        ("黑椒雞扒意", "chicken steak spaghetti in black pepper sauce"),
        ("鳳梨汁", "pineapple juice"),
        ("栗子燒雞", "braised chicken with chestnut"),
        ("雞雜菜", "mixed vegetables with chicken"),
        ("黑麻麵", "black-sesame noodles"),
        ("炸暑條", "deep-fried fries"),
        ("煙燻三紋魚", "smoked salmon"),
        ("紅燒太陽肉麵", "braised [太陽肉] noodles"),
        ("及第粥", "pork offal congee"),
        ("蘿蔔糕加蛋", "turnip cake with egg"),
        ("和牛肉燥飯", "minced wagyu rice"),
        ("春卷（蝦、豬）", "spring rolls (shrimp or pork)"),
        ("咖哩雞", "curry chicken"),
        ("蒙古牛/雞炒飯", "Mongolian-style fried rice with beef or chicken"),
        ("腰果/杏仁雞丁", "diced chicken with cashew nuts or almond"),
        ("牛肉麵/雞肉飯", "beef noodles or chicken rice"),
        ("糖醋咕嚕肉", "sweet and sour pork"),
        ("上海粗炒麵", "Shanghai fried thick noodles with pork"),
        ("蝦仁素雜菜", "mixed vegetables with shrimp"),
        ("X0醬泡魚片", "oil-poached fish fillet in XO sauce"),
        ("牛油蝦", "butter shrimp"),
        ("檸檬汁雞", "chicken in lemon sauce"),
        ("清蒸暴魚", "steamed fried fish"),
    ],
)
def test_shorthand_misprints_and_notes(name, english):
    assert gloss(name) == english
