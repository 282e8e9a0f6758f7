"""Tables of intervals, whose cautions do not outnumber their rows."""

import re
from dataclasses import replace

from beyond_accuracy.intervals.metrics_table import Footnotes
from helpers.intervals import FEW, Interval


class FewFootnotes(Footnotes):
    """Only an interval's last caution, which is its gravest, and with no count to set it apart from the next one's."""

    def mark(self, interval: Interval) -> str:
        cautions = [re.sub(r"only \d+ (case|cluster).*", rf"fewer than {FEW} \1s.", each) for each in interval.cautions]
        return super().mark(replace(interval, cautions=tuple(cautions[-1:])))
