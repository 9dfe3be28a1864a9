import pytest

from cclint.claude.facts.models import ALIASES, canonical, context_window, family, is_large
from cclint.cost.prices import Prices, Rates, Tokens, listed_name


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("opus", "claude-opus-5-6"),
        ("Sonnet[1m]", "claude-sonnet-5-6"),
        ("claude-opus-5", "claude-opus-5"),
        ("claude-opus-4-6[1m]", "claude-opus-4-6"),
        ("claude-haiku-4-5-20251001", "claude-haiku-4-5"),
        ("claude-haiku-4-5@20251001", "claude-haiku-4-5"),
        ("us.anthropic.claude-haiku-4-5-20251001-v1:0", "claude-haiku-4-5"),
        ("global.anthropic.claude-opus-4-6-v1", "claude-opus-4-6"),
        ("claude-sonnet-4-20250514", "claude-sonnet-4"),
        ("claude-sonnet-4-0", "claude-sonnet-4"),
        ("claude-3-5-haiku-latest", "claude-3-5-haiku"),
        ("claude-opus-5-turbo", "claude-opus-5-turbo"),
        ("GLM-4.6", "GLM-4.6"),
    ],
)
def test_names_of_one_model(name, model):
    assert canonical(name) == model


@pytest.mark.parametrize(
    ("name", "its_family", "large", "window"),
    [
        ("default", "opus", True, 1_000_000),
        ("claude-fable-5", "fable", True, 1_000_000),
        ("claude-opus-4-6", "opus", True, 200_000),
        ("claude-opus-4-6[1m]", "opus", True, 1_000_000),
        ("claude-sonnet-5", "sonnet", False, 1_000_000),
        ("claude-3-5-haiku-20241022", "haiku", False, 200_000),
        ("octopus", None, False, 200_000),
    ],
)
def test_family_and_window(name, its_family, large, window):
    assert (family(name), is_large(name), context_window(name)) == (its_family, large, window)


@pytest.mark.parametrize("alias", ALIASES)
def test_every_alias_has_a_price(alias):
    assert Prices().rates(alias).output > 0


def test_each_kind_of_token_has_its_own_rate():
    tokens = Tokens(1_000_000, 100_000, 10_000, 1_000, 100)
    assert Prices().rates("claude-opus-5-6").dollars(tokens) == pytest.approx(4 + 2 + 0.002 + 0.005 + 0.0008)


@pytest.mark.parametrize(
    ("model", "request_", "input_rate"),
    [
        ("claude-haiku-5-5", {"context": 100_000}, 0.1),
        ("claude-haiku-5-5", {"context": 100_001}, 0.5),
        ("claude-opus-5-6", {"context": 900_000}, 4),
        ("claude-opus-4-7", {"fast": True}, 30),
        ("claude-opus-5-6", {"fast": True, "us_only": True}, 8.8),
        ("claude-sonnet-5-6", {"fast": True}, 2),
    ],
)
def test_surcharges(model, request_, input_rate):
    assert Prices().rates(model, **request_).input == pytest.approx(input_rate)


def test_an_unknown_model_is_unpriced():
    assert Prices().rates("claude-sonnet-9") is None
    assert Prices({"claude-sonnet-9": {"input": 1.0}}).rates("claude-sonnet-9") is None


def test_settings_override_only_what_they_name():
    prices = Prices({"opus": {"cache-read": 0.0}, "local": {"input": 2.0, "output": 3.0}})
    assert prices.rates("claude-opus-5-6-20261101") == Rates(4, 20, 0, 5, 8)
    assert prices.rates("local") == Rates(2, 3, 0.2, 2.5, 4)


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("anthropic/claude-opus-4.6", "claude-opus-4-6"),
        ("openrouter/anthropic/claude-3.7-sonnet:thinking", "claude-3-7-sonnet"),
        ("anthropic--claude-4.5-sonnet", "claude-sonnet-4-5"),
        ("anthropic/claude-4-opus-20250522", "claude-opus-4"),
        ("databricks-claude-sonnet-4-5", "claude-sonnet-4-5"),
        ("Claude Haiku 4.5", "claude-haiku-4-5"),
        ("claude_sonnet_4_6[1m]", "claude-sonnet-4-6"),
        ("vertex_ai/claude-3-5-sonnet-v2@20241022", "claude-3-5-sonnet"),
        ("publishers/anthropic/models/claude-opus-4-6@default", "claude-opus-4-6"),
        ("bedrock/us-gov.anthropic.claude-sonnet-4-5-20250929-v1:0:200k", "claude-sonnet-4-5"),
        ("arn:aws:bedrock:eu-west-1:1:inference-profile/eu.anthropic.claude-opus-4-1-20250805-v1:0", "claude-opus-4-1"),
        ("arn:aws:bedrock:eu-west-1:1:application-inference-profile/a1b2c3", None),
        ("anthropic/claude-opus-4.9", None),
        ("claude-opus-4-10", None),
        ("claude-opus-5-turbo", None),
        ("anthropic/claude-opus-4.6-fast", None),
    ],
)
def test_a_model_is_priced_as_gateways_spell_it(name, model):
    assert Prices().rates(name) == (model and Prices().rates(model))
    assert model is None or listed_name(name) == model


def test_a_price_for_a_gateways_spelling_is_for_that_alone():
    prices = Prices({"claude-opus-4-6": {"output": 1.0}, "anthropic/claude-opus-4.6": {"input": 2.0}})
    assert (prices.rates("anthropic/claude-opus-4.6")[:2], prices.rates("claude-opus-4-6")[:2]) == ((2, 1), (5, 1))
