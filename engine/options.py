"""How an operator wants the corpus mined. The corpus remembers it, so `/reingest` mines the same way."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, NonNegativeFloat, PositiveInt

Method = Literal["default", "published"]


class MiningOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    menu_matching: Method = "default"
    embeddings: Method = "default"
    post_filter: Method = "default"
    linking: Method = "default"
    chinese_dishes: Method = "default"
    max_age_days: PositiveInt | None = None
    weights: tuple[NonNegativeFloat, ...] = ()
    """λ₁, λ₂, … of the embedding paper's score, for the `custom` ranking."""
    positive_words: tuple[str, ...] = ()
    """Stands in for the shipped positive lexicon in that score."""
    dish_names: tuple[str, ...] = ()
    """Known dishes, beside the shipped list and the menus."""
