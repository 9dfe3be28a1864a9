def discounted(cents: int, percent: int) -> int:
    """Rounds in the customer's favour."""
    return cents * (100 - percent) // 100
