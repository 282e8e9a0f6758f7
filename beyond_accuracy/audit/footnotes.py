"""Tables of intervals, whose cautions do not outnumber their rows."""

import re
from collections.abc import Mapping
from dataclasses import replace

from helpers._support.cautions import FEW
from helpers._support.markup import Table
from helpers._support.tables import Footnotes
from helpers._support.vocabulary import label
from helpers.intervals import Interval


class FewFootnotes(Footnotes):
    """Only an interval's last caution, which is its gravest, and with no count to set it apart from the next one's."""

    def mark(self, interval: Interval) -> str:
        cautions = [re.sub(r"only \d+ (case|cluster).*", rf"fewer than {FEW} \1s.", each) for each in interval.cautions]
        return super().mark(replace(interval, cautions=tuple(cautions[-1:])))


def interval_table(intervals: Mapping[str, Interval]) -> Table:
    """One model's metrics, down the page."""
    notes = FewFootnotes()
    rows = [[label(metric), notes.mark(interval)] for metric, interval in intervals.items()]
    return Table(["metric", "value"], rows, notes.lines())
