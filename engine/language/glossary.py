"""What a language knows of food words in English, through which any two languages meet."""

from collections.abc import Mapping


class Glossary:
    """This one is English's own, which changes nothing. A method gives None when it cannot tell."""

    @property
    def parts(self) -> Mapping[str, str]:
        """The English for each folded word that dish names are made of."""
        return {}

    @property
    def costs(self) -> Mapping[str, float]:
        """Of those parts, for `segments`: the rarer, the dearer."""
        return {}

    def spelt_out(self, name: str) -> str:
        """A dish's name with its shorthand in full and its misprints mended."""
        return name

    def hides_a_food(self, word: str, following: str) -> bool:
        """Whether a part that means nothing stands where a food should."""
        return False

    def dish_in_english(self, name: str) -> str | None:
        return name

    def dish_from_english(self, name: str) -> str | None:
        return name

    def word_in_english(self, word: str) -> str | None:
        """For a describing word, or one of praise or complaint."""
        return word

    def word_from_english(self, word: str) -> str | None:
        return word

    def written_for(self, locale: str, text: str) -> str:
        """This language's text in the script of one of its locales."""
        return text
