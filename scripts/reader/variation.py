"""Varies the corpus, so that each pass over it differs a little from the last."""

import re
from collections import defaultdict
from random import Random

from corpus import Example, Segment, Value
from tripwright.trip.model.names import HAN

OTHER_VALUES, JOINED, OTHER_CONTEXT, SLIPS = 0.3, 0.25, 0.05, 0.08  # shares of the messages
LATE_BUDGET = 0.15  # of the requests that have none
LONGEST_JOINED = {True: 36, False: 100}  # characters, in Chinese and in English
_TELLING = ("by", "topic", "feature", "part", "meal", "bed", "mode", "name", "count")  # these help to tell the act
_OF_A_PLAN = re.compile(
    r"ask_.*|move|swap.*|drop_.*|add_city|options|keep|unpin|undo|redo|here|late.?|earlier|longer|shorter|done|skipped"
    r"|join|leave|.*_budget|fill|cancel|strike|lift|thanks|yes|no|answer|forget|trip"
)


def _rewritten(example: Example, plain, value) -> Example:
    """With each stretch of plain words, and each value, put through a function."""
    text, segments = "", []
    for segment, end in zip(
        example.segments, [*(s.start for s in example.segments[1:]), len(example.text)], strict=True
    ):
        segments.append(Segment(segment.acts, len(text), []))
        done = segment.start
        for each in segment.values:
            text += plain(example.text[done : each.start])
            words = value(segment, each.role, example.text[each.start : each.end])
            segments[-1].values.append(Value(each.role, len(text), len(text) + len(words)))
            text, done = text + words, each.end
        text += plain(example.text[done:end])
    return Example(example.context, text, segments)


def _is_chinese(example: Example) -> bool:
    return bool(HAN.search(example.text))


class Variation:
    def __init__(self, examples: list[Example], random: Random) -> None:
        self.examples, self.random = examples, random
        self.values, self.tails = defaultdict(list), defaultdict(list)
        for example in examples:
            is_chinese, acts = _is_chinese(example), [act for segment in example.segments for act in segment.acts]
            for segment in example.segments:
                for role, start, end in segment.values:
                    self.values[is_chinese, segment.acts[0], role].append(example.text[start:end])
            if (
                example.context == "plan"
                and len(example.segments) < 3
                and len(example.text) <= LONGEST_JOINED[is_chinese] * 0.7
            ):
                self.tails[is_chinese, "plan"].append(example)
                if not any(map(_OF_A_PLAN.fullmatch, acts)):
                    self.tails[is_chinese, "new"].append(example)

    def one_pass(self, strength: float) -> list[Example]:
        varied = []
        for example in self.examples:
            changes = (
                (OTHER_VALUES, self._revalued),
                (JOINED, self._joined),
                (LATE_BUDGET, self._with_a_budget),
                (SLIPS, self._careless),
                (SLIPS, self._misspelt),
            )
            for share, change in changes:
                example = change(example) if self.random.random() < share * strength else example
            varied.append(example._replace(context="asked") if self.random.random() < OTHER_CONTEXT else example)
        return varied

    def _revalued(self, example: Example) -> Example:
        """With other values in its roles, so that a learner attends to the words round them."""

        def other(segment: Segment, role: str, words: str) -> str:
            return (
                words
                if role in _TELLING
                else self.random.choice(self.values[_is_chinese(example), segment.acts[0], role] or [words])
            )

        return _rewritten(example, str, other)

    def _joined(self, example: Example) -> Example:
        """With a follow-up after it. Real messages do several things more often than the corpus's."""
        is_chinese = _is_chinese(example)
        if example.context == "asked" or len(example.segments) > 2 or len(example.text) > LONGEST_JOINED[is_chinese]:
            return example
        tail = self.random.choice(self.tails[is_chinese, example.context])
        joint = self.random.choice(
            ["，", "，", "。", " ", "；"] if is_chinese else [", ", ", ", ". ", ". ", "; ", "\n"]
        )
        head = example.text + (joint if example.text[-1].isalnum() else " " * (not is_chinese))
        moved = [
            Segment(s.acts, s.start + len(head), [Value(role, a + len(head), b + len(head)) for role, a, b in s.values])
            for s in tail.segments
        ]
        return Example(example.context, head + tail.text, [*example.segments, *moved])

    def _with_a_budget(self, example: Example) -> Example:
        """Tacked on after the wishes, as an afterthought."""
        roles, is_chinese = {value.role for each in example.segments for value in each.values}, _is_chinese(example)
        if (
            example.context != "new"
            or "budget" in roles
            or "to" not in roles
            or example.segments[-1].acts[0] in ("trip", "story")
        ):
            return example
        head = (
            example.text
            + ("，" if is_chinese else ", ") * example.text[-1].isalnum()
            + " " * (not is_chinese and not example.text[-1].isalnum())
        )
        lead = head + self.random.choice(["预算", "预算", "", "总共"] if is_chinese else ["", "", "budget ", "about "])
        text = lead + self.random.choice(self.values[is_chinese, "trip", "budget"])
        return Example(
            "new", text, [*example.segments, Segment(("trip",), len(head), [Value("budget", len(lead), len(text))])]
        )

    def _careless(self, example: Example) -> Example:
        """With no capitals and no punctuation."""
        return _rewritten(
            example,
            lambda words: re.sub(r"[,.?!，。？！]", " " * _is_chinese(example), words.lower()),
            lambda _, __, words: words.lower(),
        )

    def _misspelt(self, example: Example) -> Example:
        def slip(word: re.Match[str]) -> str:
            at, letters = self.random.randrange(1, len(word[0]) - 1), word[0]
            slips = [letters[:at] + letters[at + 1 :], letters[:at] + letters[at + 1] + letters[at] + letters[at + 2 :]]
            return self.random.choice(slips) if self.random.random() < 0.15 else letters

        return _rewritten(example, lambda words: re.sub("[a-z]{4,}", slip, words), lambda _, __, words: words)
