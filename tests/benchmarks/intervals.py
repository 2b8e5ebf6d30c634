"""Means over deals, as the docs give them."""

import math
import statistics


def interval(by_deal):
    """With half the width of its 95% interval."""
    error = 1.96 * statistics.stdev(by_deal) / math.sqrt(len(by_deal))
    return f"{statistics.fmean(by_deal):+.2f} ± {error:.2f}"


def differences(these, those):
    return [this - that for this, that in zip(these, those, strict=True)]
